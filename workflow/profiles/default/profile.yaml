# rules/reruns.smk compares each job's code, params and inputs, without Snakemake's records.
rerun-triggers: [mtime, software-env]
rerun-incomplete: true
nolock: true # `onstart` takes a lock that cannot go stale
scheduler: greedy # the jobs are alike, so there is nothing for a solver to plan
# Snakemake polls for free slots once in this span for every finished job. With its default of
# one second, that takes a whole core.
max-jobs-per-timespan: 1000000/1h
quiet: [host, reason]
