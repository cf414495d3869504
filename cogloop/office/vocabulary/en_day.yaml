# The orders of the working day in English. The file's name sorts after en.yaml, whose settings it refines.
actions:
  book:
    roles:
      repeat:
        values:
          daily: ""
          weekly: recurring, recurring weekly, weekly recurring, standing, repeating weekly
          fortnightly: biweekly, bi weekly
          monthly: recurring monthly
  remind_me:
    verbs: >
      remind me, (set|add|create|make|schedule|put|set up|put in|give me|leave me) [me|myself] [a|an] reminder, (i need|i want|i would like) a reminder,
      (ping|nudge|alert|buzz) me, do not let me forget, make sure i (remember|do not forget)
    glue: for me, (in|on|to) my (calendar|diary)
    cost: -1.5  # "remind" and "set" are also verbs of `nudge` and `book`
    needs: text, topic + when, topic + lead, before
    roles:
      text: {free: true, markers: "to, that, saying, (not to|to not) forget to"}
      listed: {fills: text, free: true, markers: ":"}
      topic: {markers: "about, of, for, re"}
      when: {markers: for, bare: 0.1}
      lead: {bare: 0.1, after: "before, beforehand, ahead, early, in advance, before it (starts|begins)"}
      before: {markers: "before, ahead of, prior to", after: "[starts|begins]"}
  keep_from_forgetting:
    like: remind_me
    skill: remind_me
    verbs: do not let me forget, make sure i (remember|do not forget)
    roles:
      topic: {markers: "about, the, my", bare: 0.2}
  book_from_mail:
    verbs: put, add, stick, pop, save, turn, make, convert, create
    requires: >
      (in|on|to|into|onto) (my|the) (calendar|diary), [into|as] (a|an) [calendar] (event|entry|appointment), into a meeting
    cost: 1
    needs: mail, topic
    roles:
      mail: {markers: "from, for, out of, of", bare: 0}
      topic: {markers: the}
  book_slot:
    verbs: book, take, grab, go with, go for, pick, (let us|i will) (do|take|go with)
    glue: one, slot, option, time
    cost: -0.5
    needs: which
    roles:
      which:
        values:
          first: 1st, earliest one, option 1, number 1, slot 1
          second: 2nd, option 2, number 2, slot 2
          third: 3rd, option 3, number 3, slot 3
      invited: {markers: "with, and invite"}
  book_that_slot:
    like: book_slot
    skill: book_slot
    verbs: (book|grab|take) (it|that)
    needs: ""
  start_reply:
    like: compose_reply
    skill: compose_reply
    verbs: start, begin, start (writing|drafting)
    requires: reply, response, answer
  invite_guests:
    skill: change_event
    verbs: invite, add, include, bring, put, loop in, pull in, loop, bring in
    glue: as well, too, along, as (a|an) (guest|attendee), as (guests|attendees)
    cost: -0.4
    needs: invited + event
    roles:
      invited: {bare: 0}
      event: {markers: "to, in, into, on, in on, along to, to the (invite|invitation|guest list|attendees) (for|of)", assumed: "nothing"}
      whole_series: &series
        words: >
          [for|in|to|from] (the|this) (whole|entire) series [of], [for|in|to|from] the series, for good, permanently, from now on, going forward, every (week|time|day),
          [for|in|to|from] all [future] (occurrences|instances|weeks) [of], [for] all of them
  uninvite_guests:
    skill: change_event
    verbs: uninvite, disinvite, remove, drop, take, delete
    cost: -0.6
    needs: uninvited + event
    roles:
      uninvited: {bare: 0}
      event: {markers: "from, off, out of, (from|off) the (invite|invitation|guest list|attendees) (for|of)"}
      whole_series: *series
  rename_event:
    skill: change_event
    verbs: rename, retitle, (change|update|set|edit) the (title|name) [of]
    cost: -1
    needs: title
    roles:
      event: {bare: 0}
      title: {free: true, markers: "to, as"}
      whole_series: *series
  retitle_event:
    like: rename_event
    skill: change_event
    verbs: change, update, set
    requires: "['s|its] (title|name)"
  relocate_event:
    skill: change_event
    verbs: relocate, (change|update|set|switch) the (location|room|venue|place) [of|for]
    cost: -1
    needs: location
    roles:
      event: {bare: 0}
      location: {markers: "to, to the, as"}
      whole_series: *series
  rehouse_event:
    like: relocate_event
    skill: change_event
    verbs: change, update, set, switch
    requires: "['s|its] (location|room|venue)"
  move_to_place:
    like: relocate_event
    skill: change_event
    verbs: move, switch, shift, change, put, hold, have
    glue: instead
    cost: 0
    roles:
      location:
        markers: "to, to the, in, in the, into, into the"
        # "Move it to" is mostly followed by a time, so a place must look like one.
        pattern: &place >-
          (?i)(?:(?:the )?(?:meeting |conference )?(?:room|building|floor|hall|studio|lab) (?!(?:at|on|for|and|instead)\b)[\w.-]+|(?:(?!to |the |in )[\w'-]+ ){0,2}(?:\w*room|hall|office|canteen|cafeteria|caf[eé]|lobby|lounge|kitchen|lab|library|studio|auditorium)|zoom|teams|webex|google meet|online|(?:room ?\w+|[^到至成为在\s]{0,8}(?:会议室|办公室|实验室|培训室|食堂|大厅|展厅|咖啡厅|号楼)[a-z0-9]{0,4}|线上|腾讯会议))
  reschedule_series:
    like: reschedule
    skill: reschedule_series
    verbs: move, shift, push, push back, change, switch, reschedule, make, (move|push|shift) ... (back|later)
    requires: >
      [for] (the|this) (whole|entire) series [of], [for] the series, series, for good, permanently, from now on, going forward, [for] all [future] (occurrences|instances) [of],
      [for] all of them, all future, every (occurrence|instance) of, for (all|every) (week|weeks)
    cost: -0.5
  chase_all:
    verbs: >
      chase, chase up, nudge, remind, ping, prod, poke, follow up (with|on), (send|write) [a|an] [gentle|polite|quick|friendly] (reminder|nudge|follow up|chaser) to,
      send (reminders|nudges|follow ups|chasers) to
    requires: >
      (everyone|everybody|anyone|anybody|those|[all] [the] people|the ones) (who|that) [still] ((has|have|did) not [yet] (answered|replied|responded|answer|reply|got back|gotten back|written back)|(owes|owe) me (a reply|an answer|replies)),
      whoever [still] (has not (answered|replied|responded|got back|gotten back)|owes me (a reply|an answer)),
      (everyone|everybody|[all] the people|everything) (i am|that i am) [still] waiting (on|for), [all] [my|the] (unanswered|outstanding) (mail|mails|email|emails|threads|requests)
    glue: me, to me, yet, up, (to my|my) (mail|mails|email|emails), gently, politely
    cost: -1
  chase_those:
    like: chase_all
    skill: chase_all
    verbs: chase, chase up, nudge, remind, follow up with, send [a] (reminder|nudge) to
    requires: them (all|both), (all|both|each) of them, both
    set: {just_listed: true}
  mail_weekly_report:
    verbs: email, e mail, mail, send, send over, share, (write|draft|prepare) [up] and (send|email|mail)
    requires: my weekly (report|update|summary), my (report|update|summary) for (this|the) week, this week 's weekly report
    cost: -1
    needs: to
    roles:
      to: {markers: "to, with, over to", bare: 0.1}
      cc: {trailing: true, markers: "cc, and cc, copy, copying, and copy"}
  undo:
    verbs: undo, revert, (take|roll|change|put) (that|it) back, roll back, reverse that, unsend
    glue: >
      that, it, this, again, oops, [the|my|your|that] last (one|change|action|step|thing), what you just did, the last thing you did, (that|the) change, (that|the) one before [that]
    cost: -1
  send_draft_in_hand:
    verbs: send [off|out] (the|this|that|my) draft [off|out], off it goes, let it go out, hit send, press send
    glue: looks good, that is fine, perfect, yes, as is, as it is, now
  cancel_event:
    glue: (keep|leave) the (rest|others|other ones|other weeks)
  resize:
    verbs: (trim|shorten|bring|take|get) ... down, (stretch|extend) ... out
  make_it_last:
    like: reschedule
    skill: reschedule
    verbs: make
    needs: duration
    cost: -0.5  # with no "later" or "earlier", a length is not a shift
    roles: {when: none, shift: none, duration: {bare: 0}}
