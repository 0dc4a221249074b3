from repass.report.catalogue import FIGURE

ITEMS = {item.name: item for item in items_for(SETTINGS)}
SUMMARIES = {
    "claims.csv",
    "provenance.csv",
    *(f"{summary}.csv" for summary in COLLECTED),
    *(source for item in ITEMS.values() for source in item.sources),
}


rule figure:
    input:
        FIGURES / "provenance.csv",
        lambda w: [FIGURES / name for name in ITEMS[w.item].sources],
    output:
        FIGURES / "{item}.pdf",
        report(FIGURES / "{item}.png", category="Figures", labels={"name": "{item}"}),
    log:
        LOGS / "figure/{item}.log",
    wildcard_constraints:
        item="|".join(name for name, item in ITEMS.items() if item.suffixes == FIGURE) or "none",
    conda:
        CONDA
    params:
        job=lambda w: job("draw", [], PRESENTING, folder=str(FIGURES), names=[w.item]),
    message:
        "draw {wildcards.item}"
    shell:
        RUN


TABLES = [item for item in ITEMS.values() if item.suffixes != FIGURE]


rule tables:
    input:
        FIGURES / "provenance.csv",
        [FIGURES / name for name in sorted({name for item in TABLES for name in item.sources})],
    output:
        [
            report(FIGURES / file, category="Tables", labels={"name": file})
            for item in TABLES
            for file in item.files
        ],
    log:
        LOGS / "tables.log",
    conda:
        CONDA
    params:
        job=job("draw", [], PRESENTING, folder=str(FIGURES), names=[t.name for t in TABLES]),
    message:
        "write the tables"
    shell:
        RUN


rule page:
    input:
        [FIGURES / name for name in sorted(SUMMARIES)],
        [FIGURES / file for item in ITEMS.values() for file in item.files],
    output:
        FIGURES / "report.html",
        FIGURES / "README.md",
    log:
        LOGS / "page.log",
    conda:
        CONDA
    params:
        job=job("page", [], PRESENTING, folder=str(FIGURES)),
    message:
        "write {output[0]}"
    shell:
        RUN


# figures/ belongs to the two full runs, with no setting overridden.
overlays = [Path(file).resolve() for file in workflow.config_settings.configfiles]
stand_in = Path(workflow.basedir, "workflow", "presets", "gisette-1k.yaml").resolve()
PUBLISHES = overlays in ([], [stand_in]) and not workflow.config_settings.config
