accept_score: 35
on_reject: "continue"
range: "0 70"
grader_flags: "sum accept_if_any_accepted"
