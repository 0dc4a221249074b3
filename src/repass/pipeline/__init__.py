"""The command line, and what the workflow's rules and scripts are made of."""
