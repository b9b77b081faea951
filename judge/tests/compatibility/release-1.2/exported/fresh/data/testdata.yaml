on_reject: "continue"
range: "0 100"
grader_flags: "ignore_sample"
