# Only the jobs that the main run lacks. repass/pipeline/planning.py works out which they are.
use rule script as prepare_apart with:
    input:
        downloads=lambda w: downloads_of(PLAN.datasets[w.prepared][1]),
    output:
        data=OUT / "variants/prepared/{prepared}.npz",
    log:
        LOGS / "variants/prepare/{prepared}.log",
    wildcard_constraints:
        prepared=one_of(PLAN.datasets),
    params:
        job=lambda w: preparing(*PLAN.datasets[w.prepared]),
    message:
        "for a variant or control, prepare {wildcards.prepared}"


use rule script as measure_apart with:
    input:
        ancient(READY),
        unpack(lambda w: data_of(PLAN.series[w.series])),
    output:
        measured=OUT / "variants/{series}/{block}.npz",
    log:
        LOGS / "variants/{series}/{block}.log",
    wildcard_constraints:
        series=one_of(PLAN.series),
    params:
        job=lambda w: PLAN.series[w.series].job(w.block),
    message:
        "for a variant or control, {wildcards.series}, block {wildcards.block}"


use rule script as variant with:
    input:
        lambda w: files_of(PLAN.variants[w.variant]),
    output:
        verdicts=PARTS / "variants/{variant}.csv",
    log:
        LOGS / "variant/{variant}.log",
    wildcard_constraints:
        variant=one_of(PLAN.variants),
    params:
        job=judging_variant,
    message:
        "judge the variant {wildcards.variant}"


use rule script as controls with:
    input:
        files_of(PLAN.controls),
    output:
        verdicts=FIGURES / "beyond/controls.csv",
    log:
        LOGS / "controls.log",
    params:
        job=judging("judge_apart", evidence=PLAN.controls),
    message:
        "judge the controls"


use rule script as robustness with:
    input:
        claims=rules.judge.output.verdicts,
        variants=FIGURES / "beyond/variants.csv",
        controls=rules.controls.output.verdicts,
    output:
        summary=FIGURES / "beyond/robustness.csv",
    log:
        LOGS / "robustness.log",
    params:
        job=job("robustness", packages=PRESENTING),
    message:
        "work out how far the verdicts hold"
