echo more >>"$1"
