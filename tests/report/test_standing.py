from prose import judge, prose, vary
from simulated_summaries import item_named, simulate

from repass.report.claims import standings
from repass.report.folder import Folder

YES, NO, OPEN = "reproduced", "not reproduced", "inconclusive"


def test_the_report_says_how_far_each_verdict_holds(tmp_path):
    folder = simulate(tmp_path, ["a"], swept=False, variants=["intercept"])
    judge(folder, W1=[YES], W2=[YES], W4=[YES], W10=[YES, NO])
    vary(
        folder,
        {"W1": [YES], "W2": [YES], "W4": [NO], "W10": [NO, NO]},
        {"W1": [YES], "W2": [NO], "W4": [NO], "W10": [NO]},
    )
    text = prose(folder)
    for phrase in [
        "Of 14 empirical claims, 2 are reproduced, 1 is mixed and 11 are not tested. We do not",
        "For 2 claims, the verdict depends on our choices",
        "W4 goes from reproduced to not reproduced with an intercept.",
        "W10 goes from mixed to not reproduced with an intercept.",
        "No choice changes the verdict on W2, which we call robust.",
        "Without the added tests, W10 is reproduced.",
        "Of 4 controls, 1 passed as a whole, and 3 failed every test. But 1 of their 4 tests",
        "Control of W1, which should not pass. Made up. It is reproduced.",
        "W4 under intercept is not reproduced.",
    ]:
        assert phrase in text

    axes = item_named("beyond/robustness").make(Folder(folder)).axes[0]
    rows, columns = (
        {label.get_position()[index]: label.get_text() for label in labels}
        for index, labels in [(1, axes.get_yticklabels()), (0, axes.get_xticklabels())]
    )
    boxes = [line.get_xydata()[0] for line in axes.lines if line.get_marker() == "s"]
    assert {(rows[y], columns[x]) for x, y in boxes} == {
        ("W1", "control"),
        ("W4", "intercept"),
        ("W10", "intercept"),
        ("W10, first tests", "intercept"),
    }


def test_a_theorem_is_only_consistent_and_stands_apart_from_the_tally(tmp_path):
    folder = simulate(tmp_path, ["a"], swept=False, variants=["intercept"])
    judge(folder, L4=[YES], L5=[OPEN], W2=[YES])
    vary(folder, {"L4": [OPEN]}, {"W2": [NO]})
    text = prose(folder)
    assert "Of 15 empirical claims, 1 is reproduced and 14 are not tested." in text
    assert "consistent with 1 of 2 theorems, and inconclusive on the rest" in text
    assert "L4 goes from consistent with the theorem to inconclusive" in text
    assert standings(Folder(folder)).set_index("claim")["robustness"]["L4"] == "cannot fail"
    judge(folder, L4=[OPEN], L5=[OPEN])
    assert "The measurements are inconclusive on 2 theorems." in prose(folder)


def test_a_claim_is_not_robust_if_its_control_passes_in_part(tmp_path):
    folder = simulate(tmp_path, ["a"], swept=False, variants=["intercept"])
    judge(folder, L2=[OPEN], W9=[YES])
    vary(folder, {"L2": [OPEN], "W9": [YES]}, {"W9": {"a": YES, "b": NO}})
    text = prose(folder)
    assert "No choice changes W9, but there a control passes in part. No choice settles L2." in text
    assert "1 of their 2 tests passed: 1 for W9." in text and "we call robust" not in text


def test_a_redefined_variant_is_described_by_its_own_settings(tmp_path):
    folder = simulate(tmp_path, ["a"], swept=False, variants=["intercept"])
    judge(folder, W2=[YES])
    vary(folder, {"W2": [YES]}, {"W2": [NO]})
    with (folder / "provenance.csv").open("a") as stream:
        stream.write("settings,variants.intercept.seed,3\n")
    text = prose(folder)
    assert 'with {"every_dataset": {"intercept": true}, "seed": 3}.' in text
    assert "with an intercept" not in text


def test_an_uninformative_claim_gives_no_answer(tmp_path):
    folder = simulate(tmp_path, ["a"], variants=["intercept"])
    judge(folder, L1=[YES], W2=[YES])
    vary(folder, {"L1": [YES]}, {"L1": [YES], "W2": [YES]})
    answers = prose(folder).partition("Contents")[0]
    assert "too weak to settle the matter" in answers and "need not overfit" not in answers
    assert "gain from recycling in" not in prose(folder)
