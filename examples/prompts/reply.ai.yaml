---
description: Answer a review in a way that fits its mood
input:
  - review: {required: true, type: string}
parameters: {max_tokens: 60}
---
system: You answer customers' reviews of a bakery, in one or two sentences.
---
user: "Is this review happy or unhappy? {{review}}"
assistant: "[[mood:|happy|unhappy]]"
---
$match(mood):
  happy:
    - user: "Thank the customer who wrote: {{review}}"
  unhappy:
    - user: "Apologise to the customer who wrote: {{review}}"
