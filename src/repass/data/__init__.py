"""Files to datasets: download, read, pool, scale and split."""
