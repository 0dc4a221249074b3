ITEMS = items_to_draw()
# The report reads the defaults too, to say where a run falls short of them.
REPORTED = [*PACKAGE.glob("report/templates/**/*.*"), *PACKAGE.glob("report/items/*.py"), *DEFAULTS]


# One job draws a whole folder, since starting Matplotlib takes as long as a figure does.
for folder in sorted({item.folder for item in ITEMS}):
    items = [item for item in ITEMS if item.folder == folder]
    sources = {"provenance.csv"}.union(*(item.sources for item in items))

    rule:  # as `job`, from which a rule with a computed name cannot derive
        name:
            f"draw_{folder}"
        input:
            summaries=in_figures(sorted(sources)),
        output:
            drawn=[
                report(FIGURES / file, category=folder, labels={"name": file})
                for item in items
                for file in item.files
            ],
        log:
            LOGS / f"draw/{folder}.log",
        priority: 0 if folder == "beyond" else PAPERS_PRIORITY
        conda:
            "../../envs/conda.yaml"
        params:
            folder=constant(str(FIGURES)),
            modules={item.name: item.module for item in items},
            code=code_of(items),
        message:
            f"draw {folder}"
        script:
            "../scripts/job.py"


use rule job as article with:
    input:
        results=in_figures(name for name in files_for(SETTINGS) if name not in REPORT),
    output:
        pages=in_figures(REPORT),
    log:
        LOGS / "article.log",
    params:
        folder=constant(str(FIGURES)),
        code=code("article", *REPORTED, libraries=(*PRESENTING, "markdown-it-py")),
