name: Product
type: scoring
validation: custom score
limits:
  memory: 128
