on_reject: continue
grader_flags: sum
