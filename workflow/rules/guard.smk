import fcntl

from snakemake.settings.types import SharedFSUsage

RESULTS = Path("results")

# Snakemake's record of the settings behind each result. Without it, a stale one would pass.
built = sorted({str(path.parents[1]) for path in RESULTS.glob("**/prepared/*.npz")})
if built and not Path(".snakemake", "metadata").exists():
    sys.exit(
        "repass: old results cannot be trusted without the .snakemake folder that was beside"
        f" results/. Put that back, or delete {', '.join(built)}."
    )


def take_lock():
    """The open lock, or None if another run has it. The system drops it when its process dies."""
    RESULTS.mkdir(exist_ok=True)
    lock = (RESULTS / ".run.lock").open("w")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return None
    with (RESULTS / ".jobs.lock").open("w") as jobs:
        try:
            fcntl.flock(jobs, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print("Waiting for the jobs of a killed run to end.", file=sys.stderr)
            fcntl.flock(jobs, fcntl.LOCK_EX)
    return lock


def errors():
    """The messages that failed jobs have left."""
    return RESULTS.glob(".error-*")


def unwanted():
    """Figures and tables that earlier settings asked for, and these do not."""
    found = {*FIGURES.glob("*.csv"), *(path for p in PAPERS for path in FIGURES.glob(f"{p}/*.*"))}
    return found - set(map(Path, rules.page.input))


if workflow.is_main_process and not workflow.output_settings.dryrun:
    lock = take_lock()  # before Snakemake looks at any file, since another run may be changing it

# A cluster job would mark its result complete, yet leave the record of its settings to a run that
# may have been killed. So it gets no share in .snakemake/, but for the conda environments.
if workflow.remote_exec:
    workflow.storage_settings.shared_fs_usage -= {SharedFSUsage.PERSISTENCE}
    deployment = workflow.deployment_settings
    deployment.conda_prefix = deployment.conda_prefix or Path(".snakemake", "conda")


onstart:
    if not lock:
        sys.exit("repass: another run is using results/. Try again when it ends.")
    for leftover in {*RESULTS.rglob(".partial-*"), *errors(), *unwanted()}:
        leftover.unlink()
    progress.start()


onsuccess:
    print(f"Done. The results are in {OUT.resolve()}", file=sys.stderr)


onerror:
    messages = sorted({path.read_text(encoding="utf-8") for path in errors()})
    for message in messages or [f"stopped. The same command goes on from here. See {log[0]}."]:
        print(f"\nrepass: {message}", file=sys.stderr)
