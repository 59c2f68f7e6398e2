"""The baselines that are support vector machines: NBSVM and tf-idf."""
