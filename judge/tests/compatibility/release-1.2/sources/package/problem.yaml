name: At most
type: scoring
validation: custom score
limits:
  memory: 128
