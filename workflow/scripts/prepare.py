from repass.data.reading import read_dataset as main
