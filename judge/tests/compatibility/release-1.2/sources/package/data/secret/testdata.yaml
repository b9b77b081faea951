on_reject: continue
grader_flags: sum
range: 0 34
