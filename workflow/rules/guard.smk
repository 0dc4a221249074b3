import fcntl

# Snakemake's record of the settings behind each result. Without it, a stale one would pass.
if any(OUT.glob("*/*.npz")) and not Path(".snakemake", "metadata").exists():
    raise WorkflowError(
        f"{OUT} cannot be trusted without the .snakemake folder that was beside results/."
        f" Put that back, or delete {OUT}."
    )

held = []


def errors():
    """The messages that failed jobs have left."""
    return Path("results").glob(".error-*")


onstart:
    # The system drops these locks when their process dies, so none is ever stale.
    Path("results").mkdir(exist_ok=True)
    held.append(Path("results", ".run.lock").open("w"))
    try:
        fcntl.flock(held[0], fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        held.clear()
        raise WorkflowError("Another run is using results/. Try again when it ends.") from None
    with Path("results", ".jobs.lock").open("w") as jobs:
        fcntl.flock(jobs, fcntl.LOCK_EX)  # jobs that outlived a killed run must end first
    for leftover in [*Path("results").rglob(".partial-*"), *errors()]:
        leftover.unlink()


onerror:
    for message in sorted({path.read_text(encoding="utf-8") for path in errors()}):
        print(f"\nrepass: {message}", file=sys.stderr)
