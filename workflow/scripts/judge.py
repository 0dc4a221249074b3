from collections import defaultdict
from pathlib import Path

from repass.claims.catalogue import KINDS, Claims, judged
from repass.claims.claim import Trial
from repass.pipeline.evidence import Evidence, read
from repass.summaries import write_summary


def main(verdicts: Path, evidence: list[Evidence], claims: Claims, seed: int) -> None:
    trials = defaultdict(list)
    for each in evidence:
        trials[each.experiment].append(Trial(each.dataset, read(each), seed, claims))
    write_summary(judged(claims, {name: trials[KINDS[name].reads] for name in KINDS}), verdicts)
