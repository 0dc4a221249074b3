"""A model to try, as the code to print and as the pipeline that the code makes."""

from typing import Any, NamedTuple

from sklearn.pipeline import make_pipeline

from repass.learning.linear import LinearTrainer
from repass.learning.trainer import EstimatorTrainer, Trainer, configured


class Call(NamedTuple):
    maker: Any  # a class
    arguments: dict[str, Any]
    printed: str | None = None  # the code, if the arguments cannot be printed as they are

    def make(self) -> Any:
        return self.maker(**self.arguments)

    def code(self) -> str:
        arguments = ", ".join(f"{key}={value!r}" for key, value in self.arguments.items())
        return self.printed or f"{self.maker.__name__}({arguments})"


class Recipe(NamedTuple):
    name: str
    steps: list[Call]  # that prepare the columns
    model: Any  # a Call, or the user's own estimator
    seed: int
    left_out: dict[str, str]  # the columns that this model does without, and why
    linear: bool = False

    def trainer(self) -> Trainer:
        if not self.linear:
            return EstimatorTrainer(self.pipeline())
        preparation = make_pipeline(*[step.make() for step in self.steps] or ["passthrough"])
        return LinearTrainer(preparation, self.model.arguments.get("fit_intercept", True))

    def pipeline(self) -> Any:
        own = not isinstance(self.model, Call)
        model = configured(self.model, {}, self.seed) if own else self.model.make()
        if own and not self.steps:
            return model
        return make_pipeline(*(step.make() for step in self.steps), model)
