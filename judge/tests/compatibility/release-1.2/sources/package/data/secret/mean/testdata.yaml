on_reject: continue
grader_flags: avg
range: 0 20
