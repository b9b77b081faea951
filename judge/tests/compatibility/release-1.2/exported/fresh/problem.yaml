name: "Sum"
uuid: "7ba0c3e3-6713-5da8-b04a-7432651c9744"
type: "scoring"
grading:
  show_test_data_groups: true
validator_flags: "case_sensitive"
limits:
  memory: 256
  output: 64
