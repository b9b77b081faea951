input_validator_flags: "10"
accept_score: 30
on_reject: "break"
range: "0 30"
grader_flags: "min"
