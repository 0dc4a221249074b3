from repass.pipeline.guard import RESULTS


def unwanted():
    """Figures and tables that earlier settings asked for, and these do not."""
    patterns = ["*.csv", *(f"{folder}/*.*" for folder in (*PAPERS, "beyond"))]
    found = {path for pattern in patterns for path in FIGURES.glob(pattern)}
    return found - set(map(Path, rules.page.input))


onstart:
    session.start()
    for leftover in {*RESULTS.rglob(".partial-*"), *RESULTS.glob(".error-*"), *unwanted()}:
        leftover.unlink()


onsuccess:
    print(f"Done. The results are in {OUT.resolve()}", file=sys.stderr)


onerror:
    messages = sorted({path.read_text(encoding="utf-8") for path in RESULTS.glob(".error-*")})
    for message in messages or [f"stopped. The same command goes on from here. See {log[0]}."]:
        print(f"\nrepass: {message}", file=sys.stderr)
