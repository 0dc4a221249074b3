"""Interruptions, a second run, and a server that fails."""

import functools
import os
import signal
import threading
import time
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from tiny_workflow import CURVES, MEASURED, jobs_in, starting, write_data


def run_until(project, word):
    """A run that has just started such a job, and the jobs that it finished before."""
    process, seen = project.spawn(*project.command(*MEASURED)), ""
    for line in process.stdout:
        if starting(jobs_in(line), word):
            return process, jobs_in(seen)
        seen += line
    pytest.fail(seen)


@pytest.mark.slow
def test_interrupted_runs_keep_their_jobs_and_end_with_the_same_bytes(base, fresh):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background shell ignores it
    run, done = run_until(fresh, "sweep")
    while not any(log.stat().st_size for log in fresh.folder.glob("results/*/logs/sweep/*/*/*")):
        time.sleep(0.01)  # Python's own start-up would answer with a traceback
    os.killpg(run.pid, signal.SIGINT)  # as Ctrl-C does
    output = run.communicate()[0]
    assert run.returncode != 0
    assert "The same command goes on" in output
    assert "Traceback" not in output

    run, more = run_until(fresh, "sweep")
    os.killpg(run.pid, signal.SIGTERM)  # as a scheduler does
    run.communicate(timeout=120)
    done |= more

    for word, kill in [("sweep", os.killpg), ("summarise wang2016", os.kill)]:
        run, more = run_until(fresh, word)
        kill(run.pid, signal.SIGKILL)  # os.kill leaves its job running
        run.wait()
        run.stdout.close()
        assert not done & more
        done |= more

    assert "prepare mine" in done
    assert not done & fresh.run(*MEASURED)
    assert fresh.read(*MEASURED) == base.read(*MEASURED)
    assert not list(fresh.folder.rglob("*partial-*"))


@pytest.mark.slow
def test_a_second_run_is_refused_and_leaves_the_first_whole(base, finished):
    (finished.folder / "results/demo/sweep/mine/sag/0.npz").unlink()
    (finished.folder / "results/demo/figures" / CURVES).unlink()
    first, _ = run_until(finished, "sweep")
    os.killpg(first.pid, signal.SIGSTOP)
    try:
        output = finished.refusal(options=["--config", "seed=1"])
    finally:
        os.killpg(first.pid, signal.SIGCONT)
    first.communicate()
    assert "another run is using" in output
    assert not jobs_in(output)
    assert first.returncode == 0
    assert finished.read(*MEASURED) == base.read(*MEASURED)


@pytest.fixture
def server(tmp_path):
    """Serves tmp_path/served on loopback, and counts the requests."""

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            self.server.requests += 1

    (tmp_path / "served").mkdir()
    handler = functools.partial(Handler, directory=tmp_path / "served")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        server.requests = 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.slow
def test_a_failed_download_stops_the_run_and_a_good_one_is_kept(fresh, server, tmp_path):
    url = f"http://127.0.0.1:{server.server_port}/gisette_scale"
    fresh.configure(f"""
        synthetic: true
        datasets: {{gisette: {{files: ["{url}"]}}}}
        lei2018: {{datasets: [gisette]}}
    """)
    output = fresh.refusal("sweep", "passes", "epochs", "theorem")
    assert jobs_in(output) == starting(jobs_in(output), "download", "prepare mine", "split")
    message = output[output.index("repass: Could not download") :]
    for advice in (f"{url}: HTTP 404", "LIBSVM_MIRROR", "./run demo", "./run gisette-1k"):
        assert advice in message
    assert len(message.splitlines()) < 10

    write_data(tmp_path / "served/gisette_scale", seed=1)
    assert "prepare gisette" in fresh.run("prepare")
    assert not starting(fresh.plan("prepare"), "prepare")
    (saved,) = fresh.folder.glob("results/downloads/*gisette*")
    write_data(saved, seed=2)  # by hand, with an older date
    os.utime(saved, (1e9, 1e9))
    assert starting(fresh.plan("prepare"), "prepare", "download") == {"prepare gisette"}
    fresh.configure("{seed: 1, out: elsewhere}")
    assert not starting(fresh.plan(), "download")
    assert server.requests == 2


@pytest.mark.slow
def test_a_failed_download_for_our_study_leaves_the_papers_results(fresh, server, tmp_path):
    site = f"http://127.0.0.1:{server.server_port}"
    write_data(tmp_path / "served/splice", seed=1)
    fresh.configure(f"""
        datasets: {{abalone: {{files: ["{site}/abalone"]}}, splice: {{files: ["{site}/splice"]}}}}
        lei2018: {{datasets: [splice]}}
        reuse: {{rows: [25], more_datasets: [abalone]}}
    """)
    output = fresh.refusal(options=["--cores", "2"])
    assert "abalone: HTTP 404" in output and "reuse={more_datasets: []}" in output
    assert all(fresh.read("claims.csv", "lei2018/figure1.png").values())
    assert fresh.read("wang2016/figure2.png")
