"""`make bench`: the judge beside the least that its job can cost, and beside `oj test`."""
