import bz2
import gzip
import lzma
import os
import re
import subprocess
import sys
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.svm import LinearSVC

from repass.data import libsvm, text
from repass.data.libsvm import MAX_INDEX, read_libsvm
from repass.data.location import count_rows
from repass.data.text import require_file
from repass.errors import InputError
from repass.plans.datasets import Source

CLEAN = b"+1 1:2 3:0.5\n-1 2:3\n"
COMPRESSORS = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")

    def write(content, name="my data_50%&<b>$x$.txt"):
        (folder / name).write_bytes(content)
        return folder / name

    return write


def refusal(*paths):
    with pytest.raises(InputError) as caught:
        read_libsvm(*paths)
    return str(caught.value)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        b"+1 qid:7 1:2 3:0.5\n-1 qid:7 2:3\n",
        b"+1\t1:2\t3:0.5\n-1\t2:3\n",
        b"  +1  1:2  3:0.5 \n-1  2:3  \n",
        CLEAN.replace(b"\n", b"\r\n"),
        CLEAN.rstrip(),
        b"\xef\xbb\xbf" + CLEAN,
        b"\xef\xbb\xbf+1 1:2 3:0.5\n\xef\xbb\xbf-1 2:3\n",
        b"# head_line, caf\xe9\n+1 1:2 3:0.5 # 9:9\n\n-1 2:3#qid\n",
        b"1.0 1:2e0 2:0 3:.5\n-1. 2:+3\n",
        b"+1 qid: 7 1: 2 3:\t .5\n-1 2: 3# 4: 5",
        b"0x1 +1:0X2. 03: 0x.8\n-0x1p0 2:0x1.8P+1#\n",
        b"# head\r+1 1:2 3:0.5 # 9:9\r-1 2:3\r",
    ],
)
def test_spellings_of_one_file_read_alike(write, content):
    matrix, labels = read_libsvm(write(content))
    assert matrix.toarray().tolist() == [[2, 0, 0.5], [0, 3, 0]]
    assert matrix.nnz == 3
    assert labels.tolist() == [1, -1]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ([b"+1 1:1 3:2", b"-1 2:4"], [[1, 0, 2], [0, 4, 0]]),
        ([b"+1 0:5 2:7", b"-1 1:3 2:4"], [[5, 0, 7], [0, 3, 4]]),
        ([b"-1 1:3 2:4", b"+1 0:5 2:7"], [[0, 3, 4], [5, 0, 7]]),
        ([b"+1 1:1\n-1"], [[1], [0]]),
        ([b"+1 1:1", b"-1"], [[1], [0]]),
        ([b"+1 0:0 1:1 2:0"], [[0, 1, 0]]),
        ([b"+1\n-1"], [[], []]),
        ([b"+1 2: .25"], [[0, 0.25]]),
    ],
)
def test_files_share_one_width_and_one_base(write, files, expected):
    paths = [write(content, f"part{number}") for number, content in enumerate(files)]
    assert read_libsvm(*paths)[0].toarray().tolist() == expected


@given(
    table=arrays(float, (7, 4), elements=st.just(0) | st.floats(-1e300, 1e300)),
    base=st.integers(0, 1),
)
def test_written_numbers_come_back_exactly_across_blocks(write, table, base):
    table[-1] = 1
    lines = [
        " ".join([str(i), *(f"{j}:{x!r}" for j, x in enumerate(row, base) if x)])
        for i, row in enumerate(table.tolist())
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "BLOCK_BYTES", 20)
        matrix, labels = read_libsvm(write("\n".join(lines).encode()))
    assert np.array_equal(matrix.toarray(), table)
    assert labels.tolist() == list(range(7))


def test_scikit_learn_accepts_the_result(write):
    matrix, labels = read_libsvm(str(write(CLEAN)))
    assert LinearSVC().fit(matrix, labels).score(matrix, labels) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"1 1:2.5e-012:4", "2.5e-012:4"),
        (b"1 0.5 0.7", "label index:value"),
        (b"1 1:nan", "not a finite number"),
        (b"inf 1:1", "not a finite number"),
        (b"1 1:1_0", "underscore"),
        (b"1 qid:7:1:2", "qid runs into"),
        (b"1 1:", "not a number"),
        (b"1 1: 2:3", "not a number"),
        (b"1 1:0,5", "'0,5' is not a number"),
        (b"spam 1:1", "'spam' is not a number"),
        ("−1 1:1".encode(), "u2212"),
        (b"1 2:1 2:1", "sorted and unique"),
        (b"1 3:1 2:1", "sorted and unique"),
        (b"1 -1:1", "Invalid index -1"),
        (b"1 2000000000:1", "limit of 100,000,000 features"),
        (b"1 99999999999999999999:1", "too large"),
        (b"<!DOCTYPE html>", "HTML"),
        (b"label,x,y", "CSV.*--target"),
        (b"1;0,5;2", "CSV"),
        (b"2024-05-01 10:30,0.5,1", "CSV"),
        (gzip.compress(b"1", mtime=0), "Unpack"),
        ("1 1:1".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(write, monkeypatch, line, cause):
    monkeypatch.setattr(text, "BLOCK_BYTES", 10)
    path = write(b"# head\n\n" + CLEAN + line + b"\n" + CLEAN)
    message = refusal(write(CLEAN, "good"), path)
    assert message.startswith(f"{path}, line 5: ")
    assert re.search(cause, message)


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_archives_are_read_and_broken_ones_refused(write, suffix):
    archive = COMPRESSORS[suffix](CLEAN * 100)
    assert read_libsvm(write(archive, f"DATA{suffix.upper()}"))[0].sum() == 550
    path = write(archive[:-6], f"data{suffix}")
    assert refusal(path) == f"{path}: the archive is cut off"
    for content in (b"<html>Not found</html>", archive[:14] + b"\xff" * 20 + archive[34:]):
        assert refusal(write(content, path.name)).startswith(f"{path}: damaged, or not a {suffix}")


@pytest.mark.parametrize("content", [b"", b"\n# nothing\n"])
def test_an_empty_file_is_refused_even_beside_a_good_one(write, content):
    path = write(content)
    assert refusal(write(CLEAN, "good"), path).startswith(f"{path}: the file is empty")


def test_the_limits_are_inclusive(write, monkeypatch):
    assert read_libsvm(write(b"1 %d:1" % MAX_INDEX))[0].shape == (1, MAX_INDEX)
    assert "limit" in refusal(write(b"1 %d:1" % (MAX_INDEX + 1)))
    monkeypatch.setattr(libsvm, "MAX_ROWS", 4)
    path = write(CLEAN)
    assert read_libsvm(path, path)[0].shape[0] == 4
    assert "limit of 4 rows" in refusal(path, path, path)


def test_an_endless_line_is_refused(write, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_BYTES", 100)
    monkeypatch.setattr(text, "MAX_LINE_BYTES", 1000)
    assert "line 3: it is over 1,000 bytes" in refusal(write(CLEAN + b"1" * 5000))


def test_running_out_of_memory_is_blamed_on_the_size(write, monkeypatch):
    monkeypatch.setattr("sklearn.datasets.load_svmlight_file", Mock(side_effect=MemoryError))
    assert "does not fit in memory" in refusal(write(CLEAN))


def test_the_library_reads_a_pipe_but_the_pipeline_needs_a_file(tmp_path):
    reading, writing = os.pipe()
    os.write(writing, CLEAN)
    os.close(writing)
    pipe = f"/dev/fd/{reading}"
    for path, cause in [(pipe, "pipe"), (tmp_path, "folder"), (tmp_path / "x", "No such file")]:
        with pytest.raises(InputError, match=f"^{path}: .*{cause}"):
            require_file(path)
    assert read_libsvm(pipe)[0].toarray().tolist() == [[2, 0, 0.5], [0, 3, 0]]
    os.close(reading)


def test_counting_rows_skips_comments_and_stops_when_it_has_enough(write, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_BYTES", 10)
    cut_off = gzip.compress(b"\xef\xbb\xbf# head\n \n" + CLEAN * 10_000)[:-6]
    assert count_rows("cut", Source(files=[str(write(cut_off, "data.gz"))]), 5) == 6
    assert count_rows("whole", Source(files=[str(write(b"# head\n \n" + CLEAN, "data"))]), 5) == 2


def test_a_synthetic_dataset_loads_without_the_slow_libraries():
    code = """
import sys
from repass.data.download import Source, load_dataset
load_dataset("synthetic-noisy", Source())
assert not {"sklearn", "pandas", "pyarrow"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
