accept_score: 0
on_reject: "continue"
range: "0 0"
grader_flags: "sum"
