"""Methods built on naive Bayes counts."""
