"""What the operator does through `paizhuo admin`. No request comes here, so this alone may scan."""
