"""Training the similarity model: graded pairs, the Siamese network, the bridge from Russian, and the copy detector."""
