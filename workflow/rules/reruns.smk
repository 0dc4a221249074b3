# A job whose receipts do not fit gets one more input, which is newer than any result.
RECEIPTS = Receipts(SETTINGS.out)
Path(".snakemake").mkdir(exist_ok=True)
OUTDATED = tempfile.NamedTemporaryFile(prefix="outdated-", dir=".snakemake")


def outdated_unless_receipts_fit(own):
    inputs, outputs, params = list(own.input), list(own.output), dict(own.params.items())

    def outdated(wildcards):
        def paths(items):
            filled = (i(wildcards) if callable(i) else i.format(**wildcards) for i in items)
            return list(map(str, flatten(filled)))

        values = {key: p(wildcards) if callable(p) else p for key, p in params.items()}
        if RECEIPTS.fit(paths(outputs), paths(inputs), values):
            return []
        keep_older(paths(outputs), than=OUTDATED.name)
        return os.path.relpath(OUTDATED.name)

    return outdated


# Runs share their downloads, so it is `prepare` whose receipts vouch for those.
for each in workflow.rules:
    if "code" in each.params.keys() and each.name != "download":
        each.set_input(outdated=outdated_unless_receipts_fit(getattr(rules, each.name)))
