# The office in English, and the shape of its actions. docs/domains.md explains the keys.
questions: >
  end [-] of [-] week (update|report|summary), write up, my week, week in review, (email|e mail|mail) address, email (for|of), phone number,
  (account|phone|booking|reference|confirmation|order) (no|code|ref), (+|and|plus) the (date|deadline), remind me (were|again|the|my),
  (weekly|status|week 's) (report|update|summary) for, (my|a|the|this week 's) weekly (report|update|summary|recap), summary, summarise, summarize,
  recap, rundown, gist, digest, overview, what i (did|have done|worked on|got done)
statements: >
  (i|now|will|longer) (report|answer) to, reporting (to|line), as my [new] (boss|manager|line manager), (manages|managing) me, (is|'s) my [new] (boss|manager|line manager), (i have|i|they) moved [me|us] to,
  (my|our) [new] (boss|manager|line manager) (is now|will be|has changed)

entities:
  Person:
    nouns: >
      person, guy, lady, woman, man, colleague, contact, boss, manager, line manager, supervisor, lead, head, director, engineer, designer,
      lawyer, counsel, accountant, controller, assistant, rep, supplier, vendor, client, customer, recruiter, officer, owner, coordinator,
      person i report to, whoever, broker, auditor, analyst, consultant, chief
    headless: true
    fields:
      phrase: {markers: "from, in, at, of, over in, [who is|that is|is|'s] (in charge of|responsible for), (who|that) (runs|handles|does|heads|heads up|leads|manages|looks after|works in|works at|is in)"}
  Event:
    nouns: meeting, event, appointment, calendar (event|entry|item), booking, invite, slot, thing, session
    places: (on|in|from|off|off of|out of) (my|the) (calendar|diary|schedule|agenda)
    parts: room, venue, location, link, agenda, note, minutes, slide, recording, reminder, alarm, notification, detail, description, catering, guest, attendee
    happens: met, met with, meet, meet with, meeting with, seen, seeing, (anything|something) (on|booked|scheduled|planned)
    headless: true
    owner: attendee
    fields:
      topic: {markers: "about, regarding, re, on, for"}
      attendee: {markers: "with, involving"}
      duration: {nouns: "duration, length", bare: 0.5, most: longest, least: shortest}
      attendees: {nouns: "attendee, participant, guest, invitee", after: "in, at, on, attending, invited to, going to, coming to", skill: attendees_of}
    terms:
      calendar, schedule, diary, everything: meetings
  Mail:
    nouns: email, mail, e mail, message, thread
    places: in my (inbox|mail|mailbox)
    happens: emailed, mailed, written, wrote, messaged, sent
    owner: sender
    fields:
      topic: {markers: "$about, with the subject, with"}
      sender: {markers: "from, by, sent by, (got|received|had) from", after: "(sent|wrote|forwarded) [me|us|over]", nouns: "sender, author", skill: sender_of}
      recipient: {markers: "(i|that i) (sent|wrote) [to]"}
      unread: {words: unread}
  Document:
    nouns: document, doc, file, attachment, reply
    headless: true
    owner: sender
    fields:
      topic: {markers: "$about, for, from, of"}
      sender: {markers: "from, by", after: "(sent|attached|shared|wrote|mailed|emailed) [me|us|over|with me]"}
  Draft:
    nouns: draft

actions:
  mail:
    learned: true
    verbs: &writing >
      email, e mail, mail, message, write [to], write back to, ping, contact, reach out to, drop ... a (line|note|message|mail),
      drop ... an email, get in touch with, shoot ... a (line|note|message|mail)
    nouns: &letter email, e mail, mail, message, note, line, memo, copy [of], heads up, word, letter, something, few (lines|words)
    needs: to
    glue: (at|on|to|via|using) (his|her|their) (work|office) (address|email|email address), about (it|that|this|the (change|move|new time|cancellation)), by (email|mail), via email, over email, a copy, (in|with) an email, first, but, [the|its] (newest|latest|current|most recent|up to date|final) (version|one|copy), [so] (he|she|they) (has|have) it
    roles:
      to: {nouns: recipient, markers: "to, over to, on to, across to, along to", bare: 0.1}
      cc: &cc {trailing: true, markers: "cc, cc 'ing, ccing, copy, copying, copy in, copying in, with a copy to, loop in, looping in", after: "in, in cc, on cc, on copy"}
      bcc: {trailing: true, markers: "bcc, bcc 'ing, bccing, blind copy, with a blind copy to", after: "in bcc, on bcc"}
      subject: {nouns: subject, shares: topic, trailing: true, markers: "about, regarding, re, [with] [the|a] (subject|subject line|title) [of|is], titled, entitled, (title|call) it"}
      body: &body
        nouns: text, wording
        free: true
        reported: true
        bare: 0.3
        markers: >
          saying [that], [and|to] say [that], (that|which) (says|reads), (telling|and tell|to tell|tell|informing) (him|her|them) [that],
          (letting|to let|and let|let) (him|her|them) know [that], with the (message|text|body|note|words), with a (note|message) (saying|that),
          (and|to) (mention|explain|add) [that], (explaining|mentioning|noting) [that], body, message,
          (this|the following) [words|text|message] :
      that: &that {fills: body, free: true, reported: true, markers: that, clause: true}
      thanks: &thanks {fills: body, free: true, reported: true, markers: "to, and", starts: "thank, confirm, apologise, apologize, congratulate, accept, decline, agree"}
      purpose: &purpose {fills: body, free: true, reported: true, bare: -2.5, clause: false, starts: "thanking, confirming, apologising, apologizing, congratulating, accepting, declining, agreeing"}
      request: &request
        fills: body
        free: true
        reported: true
        markers: "(asking|and ask|to ask|ask|requesting|and request|to request|to check|to see|checking) [him|her|them], (telling|and tell|tell) (him|her|them) to"
        set: {manner: ask}
      items: {markers: "attaching, attach, with, enclosing, including, include", after: "attached, as an attachment", bare: 0.3}
      at_home: {words: "(at|on|to|via|using) (his|her|their) (home|personal|private) (address|email|e mail|email address|account)"}
      draft: &draft
        skill: compose_mail
        words: >
          [but|and] do not [actually] send [it|that|anything] [yet], [just] (show|let) me [see] [it|the draft] [first], as a draft, draft only, just a draft,
          without sending [it|anything] [yet], before (sending|you send) [it|anything], (nothing|not) (gets|to be) sent [yet], no need to send [it] [yet], (but|and) (hold off|wait), (i will|let me) send it, for me to (check|review|read|look at|approve), (i want to|i will|so i can|let me) (check|review|read|see|send) it [first|myself|later],
          [just] draft it, (save|leave|keep) it as a draft, [but] hold off [on] [sending] [it] [for now|yet], [but] (leave|keep) it unsent, (but|and) (wait|hold it), not to send, no sending, only a draft,
          [but] (hold|park|keep) (it|that) (for now|back|for me), [but] (i would like|i need) to (check|review|read|see) it, [but] (i will|i want to|let me) (look|read|check|go) (it over|over it|at it|it through),
          before it goes [out|anywhere], [and|but] (leave|save|keep) it for me [to (check|review|read|send)], [but] (this|it) (is not to|should not|must not|can not) (go [out|anywhere]|be sent) [yet], [but] (send|sending) not anything, (preview|text) only, [but] do not (hit|press) send, [but] do not (email|mail|fire) it [off|out] [yet]
  send:
    like: mail
    verbs: >
      send, send (over|out|off|along|across|on), forward, forward on, share, pass (on|along), pass, shoot, shoot over, fire off, flick, resend,
      send ... (over|along|across|out|on), pass ... (on|along), forward ... (on|along), shoot ... over, fire, ping, zap, sling, chuck, bung, lob, whizz, wing, bounce, relay, circulate,
      (mail|email|e mail|fire|ping|zap|sling|chuck|bung|lob|whizz|wing|bounce|flick) ... (over|across|along),
      make sure ... (gets|has|receives|sees|gets a copy of|has a copy of)
    undergoes: go, go out
    cost: 0.1
    needs: to, items
    roles:
      to: {markers: "to, over to, on to, across to, along to, with"}
      items: {assumed: "body, subject, noun"}
  send_newest:
    like: send
    verbs: send, forward, mail, email, e mail, give, get, pass
    requires: the (newest|latest|current|most recent|new|up to date|updated) (one|version)
    cost: -4.6  # these words are the item, so it is not left unsaid
  fetch_and_send:
    like: mail
    verbs: find, dig (out|up), look (up|for|out), locate, pull [up|out], grab, get, fetch, take, track down, fish out, hunt (down|out)
    requires: (and|then|and then) (send|email|mail|forward|pass|share|get|shoot|fire|ping|hand) (it|them|that|a copy) [on|over|across|along]
    needs: to + items
    roles:
      to: {markers: "to, with", bare: false}
  attach:
    like: mail
    verbs: attach
    glue: to an (email|mail), and (send|email|mail) it
    needs: to + items
    roles: {to: {markers: "to, for"}}
  get:
    like: mail
    verbs: get ... (over|across), get, hand, slip
    needs: to + items
    roles:
      to: {bare: false}
  give:
    like: mail
    verbs: give
    requires: a (heads up|copy of)
  tell:
    like: mail
    verbs: tell, let ... know, inform, notify, warn, answer, give ... a heads up, remind ... that
    needs: to
    roles:
      body: {clause: false, shares: news}
      order: {fills: body, free: true, reported: true, markers: to, set: {manner: ask}}
      items: {bare: false}
  ask:
    like: mail
    verbs: ask, check with, find out from, request from
    needs: to + body
    set: {manner: ask}
    roles:
      body: {clause: false}
      subject: none
      items: {bare: false}
  thank:
    like: mail
    verbs: thank, tell ... (thanks|thank you), say thanks, send thanks, send my thanks
    set: {body: Thank you!}
    roles:
      subject: {markers: for}
      items: none
  compose_mail:
    like: mail
    skill: compose_mail
    needs: to, noun
    verbs: &drafting (start|begin) (a|an) (mail|email|note|message), prep, type (up|out), (show|give) me a draft [of], (i|we) [only|just] (want|need|would like) [to see] a draft [of], word, pen, rough out, knock up, sketch, jot down, draft, draft up, compose, prepare, write up, put together, (write|make|create|start|prepare|put together|do|knock up) a draft [of], mock up
    roles:
      told: {fills: to, markers: "telling, to tell, for"}
  reply:
    learned: true
    verbs: reply, respond, answer, write back, get back, mail back, email back, (write|send|shoot) ... (reply|response|answer), write ... back, email ... back
    glue: a, an, a quick, a short, 's note
    cost: -0.3
    roles:
      mail: {markers: "to, on", bare: 0.3, assumed: "person, topic"}
      person: {markers: "to, for", bare: 0.2}
      topic: {markers: "about, regarding, re, on"}
      body: {<<: *body, markers: "saying [that], [and|to] say [that], with, (telling|and tell|to tell|tell) (him|her|them) [that], (letting|to let|and let) (him|her|them) know [that]"}
      that: *that
      thanks: *thanks
      purpose: *purpose
      request: *request
      items: {markers: "attaching, attach, enclosing", after: attached}
      cc: *cc
      reply_all: {words: "all, to all, to everyone, to everybody"}
      draft: {<<: *draft, skill: compose_reply}
  compose_reply:
    like: reply
    skill: compose_reply
    verbs: *drafting
    requires: reply, response, answer
  reply_to_them:
    like: reply
    verbs: reply, respond, write back
    roles: &to_them {mail: none, person: {assumed: ""}}
  compose_reply_to_them:
    like: compose_reply
    verbs: *drafting
    requires: reply, response, answer
    roles: *to_them
  send_draft:
    learned: true
    verbs: send, send (off|out), send ... (off|out), ship, fire ... off
    glue: looks good, that is fine, perfect, yes, as is, as it is
    cost: 4.2  # as much as a mail with no recipient, so that what "it" stands for decides between them
    roles:
      draft: {bare: 0, assumed: ""}
  release_draft:
    like: send_draft
    verbs: send ... (as is|as it is)
    cost: -0.2
  nudge:
    learned: true
    verbs: >
      remind, nudge, chase, chase up, chase ... up, prod, poke, ping, bug, follow up, ask ... again, email ... again, hassle, check in,
      (give|send|drop|shoot|write|email) ... (nudge|reminder|poke|prod|ping|follow up|followup|chaser|push|kick|shout|tap|bump|gentle kick)
    glue: a, an, another, gentle, polite, friendly, quick, little, gently, politely, again, about (it|that), on (it|that), for (it|that), email, leave the (other [one]|others|rest)
    cost: -0.1
    roles:
      person: {markers: "to, with", bare: 0.1, assumed: ""}
      topic: {markers: "about, regarding, re, on, for, of"}
      errand: {fills: topic, free: true, markers: to}
      draft: {<<: *draft, skill: compose_nudge}
  compose_nudge:
    like: nudge
    skill: compose_nudge
    verbs: *drafting
    requires: nudge, reminder, follow up, chaser

  appoint_manager:
    verbs: >
      (change|set|update|switch|correct) my (boss|manager|line manager|reporting line) [to|as], [my] new (boss|manager|line manager) [is], [now] reporting [in] to,
      (make|set|treat|consider|mark|put|count|record|use) ... [as] my [new] (boss|manager|line manager)
    glue: $lately, down
    roles:
      person: {bare: 0}

  has_replied:
    verbs: >
      replied, reply, replies, responded, respond, response, answered, answer, (got|gotten|get|come|came|written|wrote|write) back [to me],
      heard [back|anything], hear [back], word, confirmed, been in touch, (sent|given|told) me, sent (over|back|through), sent, news, update, a peep,
      (come|came|got) (through|in), (anything|something) (back|in), (had|got|received|seen) anything,
      (a|an|any) (answer|reply|response|word|update)
    glue: had, got, received, back, the, that, to me, to (it|that), so far, by now, a, my (email|mail|message|question), to my (email|mail|message|question)
    instead: their_reply
    roles:
      person: {markers: from, bare: 0.1, assumed: ""}
      topic: {markers: "about, regarding, re, on, to, with, to my (email|mail|message|question) (about|on|regarding), my (email|mail|message|question) (about|on), [to] my", after: "email, mail, message, question, request", bare: 1.5}
  is_silent:
    like: has_replied
    verbs: "[gone] (silent|quiet), [radio] silence, nothing [back], waiting (on|for), owes me [a reply|an answer], sitting on, ignoring [me], ghosting [me]"
    reverses: result
  is_free:
    verbs: free, available, clear, open, empty, have time, nothing [on|booked|scheduled|planned], have a gap
    glue: my (calendar|diary|schedule), (on|in) my (calendar|diary|schedule), my
    instead: availability
    needs: when
    roles:
      when: {bare: 0.1}
  is_free_then:  # at the time of the order that depends on it
    like: is_free
    verbs: i am [still] (free|available)
    needs: ""
    cost: 0.5
  is_cancelled:
    verbs: "[been] (cancelled|canceled|called off|scrapped), off"
    glue: the, my, our
    needs: topic
    roles:
      topic: {bare: 0.3}
      when: {bare: 0.1}
  is_on:
    like: is_cancelled
    verbs: still on, going ahead, happening
    reverses: result
  is_busy:
    like: is_free
    verbs: busy, booked, tied up, taken, a (clash|conflict), (clash|conflict)
    reverses: result

  book:
    learned: true
    verbs: >
      book, book in, schedule, set up, setup, arrange, organise, organize, pencil in, pencil ... in, slot in, line up, fix up, set ... up, book ... in,
      lock in, lock ... in, (stick|pop|put|pencil|get) ... in
    nouns: >
      meeting, event, appointment, slot, gap, opening, window, some time, time (for|to), focus time, calendar (event|entry), (on|in|to|into|onto) (my|the|our) (calendar|calendars|diary|schedule)
    hints: >
      call, chat, sync, catch up, catchup, review, session, interview, workshop, standup, stand up, check in, one on one, 1:1, debrief, kickoff, retro, huddle, briefing
    glue: >
      me, us, for (me|us), (me|us) in, [at|in|for] [the|my] (first|earliest|next) [free|available|open] (slot|time|gap|opening),
      [at|in|for] [the|my] (first|earliest) [free|available|open|clear], (whenever|when|where|wherever) (i am|we are [both]) free, sometime, somewhere, anywhere,
      any time, anytime, [in] (that|when|where|wherever|whenever|whatever gap|whichever slot) (i|we) [both] (have|have got) [a gap|a slot|time|room|space], (i|we) (have|have got),
      (wherever|whenever|where) (is free|'s free|i am clear|it fits|it will fit|there is [a] (gap|room|space|slot)|works|suits), [that|whatever|whichever] (works|suits|fits), (put|pop|stick|pencil|book|lock) it in,
      book [it|that], (grab|take) it, send (an|the|out the|him the|her the|him an|her an) (invite|invitation), send (the|out) invites, (ask|invite) (them|him|her), [a] time, free,
      (should|will|would) (do|be (enough|plenty|fine)), is (enough|plenty|fine), as (early|soon) as (possible|you can), something, in it, find a (slot|time|gap),
      (to|for) (a|an), (when|where|whenever|wherever) i (am not busy|have not anything on), (when|where|whenever|wherever) my (calendar|diary) is (free|clear|empty|open)
    needs: noun, attendees
    roles:
      title:
        nouns: title, name
        markers: $named, for
        bare: 0.6
        never: flight, flights, ticket, tickets, table, taxi, cab, uber, ride, hotel, train, car, courier, seat, seats, a room, meeting room, desk
      topic:
        markers: >
          about, regarding, re, on, (subject|topic|agenda) [is], [it is|it 's] (about|re), [we need|i want] to
          (discuss|talk about|talk through|talk over|go over|go through|run through|walk through|review|cover|plan|prep [for]|prepare [for]|chat about|catch up on|look at|sort out|work on|finalise|finalize|agree [on]|settle)
      attendees: {after: "and (i|me)", markers: "with [/], invite, inviting, for, between me and, for me and, me and, include, including", bare: 1.2}
      when: {bare: 0.1}
      duration: {markers: $lasting, bare: 0.1, subject: true}
      location: {nouns: "location, venue", markers: "in, at, location"}
  send_invitation:
    like: book
    verbs: send ... [calendar|meeting] (invite|invitation)
    roles:
      attendees: {markers: "to, with, for", bare: 0.2}
  fit_in:
    like: book
    verbs: create, add, put, put in, plan, make, set, stick, pop, (i|we) (need|want|would like), need, get, grab, put ... in, reserve, squeeze in, fit in, (squeeze|fit|slot) ... in
    needs: noun + when, noun + attendees, attendees + duration, attendees + when
    roles: &own_plans {title: {never: ""}}
  make_time:
    like: book
    verbs: make time, carve out, give
    needs: attendees + duration
  meet:
    like: book
    verbs: meet, meet up, catch up, sync, sync up, invite, sit down, get together
    needs: attendees
    roles:
      attendees: {bare: 0.2}
  talk:
    like: book
    verbs: talk, speak, chat, see
    requires: book (it|that), (put|stick|pop|pencil) it in, set it up, send (an|the) invite
    needs: attendees
    roles:
      attendees: {bare: 0.2, after: "and (i|me) [need to|should|have to]"}
  block:
    like: book
    verbs: block, block (out|off), block ... (out|off), block [out|off] my (calendar|diary), set aside, carve out
    needs: when
    set: {fills_period: true}
    roles: *own_plans
  hold:
    like: book
    verbs: hold
    needs: when + noun, when + title, when + topic, when + duration, when + attendees
  find_and_book:
    like: book
    verbs: find, look for, pick
    requires: (book|schedule|grab|take|reserve) (it|that), (put|stick|pop) it in, set it up, lock it in, book, send (an|the) invite, add it, put it, set up, schedule, arrange, invite, put
    needs: noun, attendees, duration
  book_if_room:
    like: book
    verbs: (see|check) (if|whether) (there is|there 's|i have|i have got), is there, do i have, have i got, if (there is|there 's|i have|i have got|i can spare), when am i free
    requires: "[and] [if so] (book|schedule|grab|take|reserve) (it|that)"
    needs: duration + when
  reschedule:
    learned: true
    verbs: >
      move, swap, shunt, shove, flip, kick, punt, roll, re schedule, retime, reschedule, shift, push, push back, postpone, delay, bump, change, switch, put off, rearrange, rebook, slide, make, do, bring, pull, defer,
      (move|push|shift|put|bump|slide|knock) ... (back|later|out), (do|make|have|hold|run) ... later, (move|bring|pull) ... (up|forward|earlier), start ... later, move ... over,
      (have|hold|run|start) ... instead
    glue: >
      the (time|date|start time|day) of, ('s|its) (time|start time|date), [to] (start|begin), still, so it starts, same (time|day|length|slot|duration), (keep|keeping|leave) [it on|it at] [the] [same] (day|date|time|length|duration|room|people|attendees) [the same|as (is|it is)|unchanged],
      (just|only) (this|that) (one|once|week|instance|occurrence|time), (this|that) (one|week|instance|time) only, just, only, (leave|keep) the (rest|others|series) [of the series] [alone|as (is|they are)],
      not the (whole series|series|rest|others), (update|fix|change) (my|the) (calendar|diary), (in|on) (my|the) (calendar|diary)
    undergoes: go, be, happen, start
    needs: when, shift, duration
    roles:
      event: {bare: 0}
      when: {markers: "to, until, till, for, into, onto, to start, over to", bare: 1.5}
      shift: {markers: by}
      duration: {markers: "to, to last, make it", after: "long, in length"}
  put_back:  # only a verb with a direction makes a bare length a shift
    like: reschedule
    verbs: >
      postpone, delay, defer, push, push back, put off, bump, slide, (move|push|shift|put|bump|slide|knock) ... (back|later|out),
      (do|make|have|hold|run|start) ... later
    needs: shift
    roles: {shift: {bare: 0.3}}
  bring_forward:
    like: put_back
    verbs: (move|bring|pull|shift|bump|push|make|start|do|have|hold) ... (up|forward|earlier|sooner), (bring|move|pull) (forward|up)
    reverses: shift
    cost: -0.2
    needs: shift
  resize:
    like: reschedule
    verbs: shorten, extend, lengthen, cut, trim, stretch, cut ... down, make ... long
    needs: duration
    roles: {when: none, shift: none, duration: {bare: 1}}
  lengthen:
    learned: true
    verbs: extend, lengthen, stretch, make ... longer
    roles:
      event: {bare: 0}
      by: {markers: by, bare: 0.5}
  shorten:
    like: lengthen
    verbs: shorten, cut, trim, make ... shorter
    reverses: by
  cancel_event:
    learned: true
    undergoes: go, come (off|out)
    verbs: >
      cancel, del, delete, remove, drop, scrap, kill, ditch, axe, nix, bin, clear, clear out, wipe, get rid of, call off, call ... off, take ... off, take off,
      take ... out, scratch (the|my), strike, pull, skip, lose
    glue: >
      (it is|it 's) (off|not happening), (from|off|out of|in|on) (my|the) (calendar|diary|schedule), (my|the) (calendar|diary|schedule), just (this|that) (one|once|instance|week|occurrence),
      (this|that) (one|instance|time|week) only, only, altogether, not (going|attending|needed|happening), (leave|keep) the (rest [of the series]|others|series|(other|later|future) (ones|weeks)) [alone|as is],
      not the (whole series|series)
    roles:
      event: {bare: 0}
      whole_series: {words: "[the] (whole|entire) series [of], [the] series, for good, permanently, all [future] (occurrences|instances) [of], (and|with) all [of] its (repeats|occurrences)"}
