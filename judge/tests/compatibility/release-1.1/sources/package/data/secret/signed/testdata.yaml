range: 0 60
grader_flags: min
output_validator_flags: '60'
input_validator_flags: --least -100
