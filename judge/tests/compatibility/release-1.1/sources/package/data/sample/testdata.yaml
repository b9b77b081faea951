range: 0 1
grader_flags: min
output_validator_flags: '1'
