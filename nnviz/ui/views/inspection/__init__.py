"""The numbers behind one neuron, one weight or one layer."""
