record: A cover cuts a trail short, and so completes it
rules: ../bolder-rules/cover.yaml
draws:
  tiles: [straight-L, straight-baobab-M, end-Z]
  tokens: [lion, giraffe, lion, giraffe]
turns:
  - place straight-L 1,1 90; claim 1,1:N
  - place straight-baobab-M 1,2 90
  # The monkey is covered. A giraffe, a lion and a zebra are left.
  - not cover end-Z 1,1 270; not cover end-Z 1,2 0; cover end-Z 1,2 270 => 6 0
