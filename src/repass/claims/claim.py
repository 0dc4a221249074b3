"""What every claim has."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple

from repass.claims.verdicts import Row
from repass.plans.kinds import Section
from repass.plans.seeds import seed_for


class Trial(NamedTuple):
    """One experiment's measurements on one dataset."""

    dataset: str
    measured: Any
    seed: int
    claims: Any  # the whole `claims` section, for what the claims share


class Claim(Section):
    """A subclass with a `statement`, in any file of this folder, is a claim. Its name is its id.

    Its fields are its margins, which config.yaml gives under `claims`. The texts are
    templates for `worded`, which is given those margins and the whole section as `claims`.
    """

    statement: ClassVar[str]  # what the paper says
    rule: ClassVar[str]  # when that counts as reproduced
    measure: ClassVar[str]  # what the estimate is
    effect: ClassVar[str] = ""  # the same in a few words, for the table of verdicts
    effect_of: ClassVar[str] = ""  # how the cases in that median start, if not all are alike
    shown_in: ClassVar[tuple[str, ...]] = ()  # the figures and tables that hold its evidence
    empirical: ClassVar[bool] = True  # or else no measurement can refute it
    needs: ClassVar[str]  # what a run must have for the claim to be tested
    reads: ClassVar[str]  # the experiment that it is tested on
    key: ClassVar[str] = ""  # of its margins in config.yaml, if not its id
    solvers: ClassVar[tuple[str, ...]] = ()  # whose sweeps it reads; all, if none is named

    # For its rows that were added after the first full run.
    later_rule: ClassVar[str] = ""
    later_measure: ClassVar[str] = ""

    # Its control is the same rule on measurements where the claim is known to be false.
    control: ClassVar[str] = ""  # what those are
    own_runs: ClassVar[bool] = False  # whether they are made under `robustness.controls`

    @abstractmethod
    def test(self, trial: Trial) -> Iterable[tuple]:
        """A Row for each case that these measurements can test."""

    def test_control(self, trial: Trial) -> Iterable[tuple]:
        """As `test`. Override it to turn the claim's own measurements into its control's."""
        return self.test(trial)

    def conclude(self, found: list[tuple[str, Any]]) -> Iterable[tuple[str, Row]]:
        """The rows, from all that `test` found on each dataset. Override it to compare datasets."""
        return found

    def stream(self, trial: Trial, *names: str | int) -> int:
        return seed_for(trial.seed, type(self).__name__, trial.dataset, *names)
