# ./run --profile slurm. Every job takes one core. See docs/elsewhere.md.
executor: slurm
jobs: 100 # queued or running at once
local-cores: 2 # for the rules that stay on the login node
latency-wait: 60 # seconds for a result to show on the shared file system
conda-prefix: .snakemake/conda

# Runtimes are in minutes. No job needs over 2 GB on the papers' data.
default-resources: {mem_mb: 2000, runtime: 30, disk_mb: 0}
set-resources:
  passes: {runtime: 60}
