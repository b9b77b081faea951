range: 0 40
grader_flags: min
output_validator_flags: '40'
input_validator_flags: --least 1
