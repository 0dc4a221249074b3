"""One file per experiment: arrays and settings in, measurements out."""
