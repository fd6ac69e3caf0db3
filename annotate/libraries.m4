dnl The libraries of the front end.
