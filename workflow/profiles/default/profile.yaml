# rules/reruns.smk compares each job's code, params and inputs, without Snakemake's records.
rerun-triggers: [mtime, software-env]
rerun-incomplete: true
nolock: true # `onstart` takes a lock that cannot go stale
scheduler: greedy # the jobs are alike, so there is nothing for a solver to plan
quiet: [host, reason]
