"""Files that ship with nnviz: MNIST, lessons, fonts and icons."""
