# Each rule has a digest of its code as a param. The `code` trigger would add the script's date.
rerun-triggers: [mtime, params, input, software-env]
rerun-incomplete: true
nolock: true # `onstart` takes a lock that cannot go stale
scheduler: greedy # the jobs are alike, so there is nothing for a solver to plan
# Each finished job wakes the scheduler once in every such span. With 1s, that takes a whole core.
max-jobs-per-timespan: 1000000/1h
quiet: [host, reason]
