---
description: Write the plan for a request that no habit, rule or search covers
input:
  - functions: {required: true, description: "Signatures, each with its description"}
  - records: {description: The fields of the types that they return}
  - likely: {description: The functions most like the request}
  - cases: {description: "Like requests that were solved, each with `request` and `solution`"}
  - mistakes: {description: Plans that went wrong for this wording}
  - facts
  - instructions
  - turns: {description: "The last turns of the conversation, each with `request` and `reply`"}
  - request: {required: true}
parameters: {temperature: 0}
---
# What is the same for every request comes first, so that a local model reads it only once.
system: >-
  You carry out each request by calling the Python functions given. Write only the calls.
  Copy values from the request, and write dates and times in its words.
  If no function does what is asked, write cannot().
user: |-
  Functions:
  find_song(title: str) -> Song  # Find a song.
  songs_by(artist: str) -> list[Song]  # List an artist's songs.
  play(song: Song, volume: int)  # Play a song.
  delete_album(number: int)  # Delete an album.
  Song: title, year

  Likely:
  find_song  # Find a song.
  play  # Play a song.
  Request: blast Blue Moon at 7
assistant: play(song=find_song(title="Blue Moon"), volume=7)
user: |-
  Likely:
  play  # Play a song.
  find_song  # Find a song.
  Request: when did Night Train come out
assistant: find_song(title="Night Train").year
user: |-
  Likely:
  songs_by  # List an artist's songs.
  delete_album  # Delete an album.
  Request: album 12 is stale, bin it
assistant: delete_album(number=12)
user: |-
  Functions:
  {% for line in functions + records %}
  {{line}}
  {% endfor %}

  {% if instructions %}
  Instructions: {{instructions}}
  {% endif %}
  {% for turn in turns %}
  Just before: {{turn.request}} => {{turn.reply}}
  {% endfor %}
  {% for fact in facts %}
  Known: {{fact}}
  {% endfor %}
  {% for case in cases %}
  Earlier: {{case.request}} -> {{case.solution}}
  {% endfor %}
  {% for mistake in mistakes %}
  Wrong: {{mistake}}
  {% endfor %}
  {% if likely %}
  Likely:
  {% endif %}
  {% for line in likely %}
  {{line}}
  {% endfor %}
  Request: {{request}}
