# The orders of the working day. Most have no verbs: their wording is learned from day/examples/.
# The file's name sorts after en.yaml, whose settings it refines.
evidence:
  reschedule_series: &series >
    from now on, going forward, future, series, permanently, for good, always, every, each, all, repeats, repeating, recurring, occurrences,
    mondays, tuesdays, wednesdays, thursdays, fridays
  whole_series: *series
  reply_all: all, everyone, everybody
  chase_all: >
    all, both, each, every, everyone, everybody, everything, anyone, anybody, whoever, them, those, people, lot, stragglers, outstanding,
    first, second, third, last
  remind_me: me, myself, i, reminder, alarm, alert, remind (in|at|on|tomorrow)
  undo: >
    undo, revert, reverse, restore, reinstate, uncancel, unsend, recall, back, before, forget, ctrl z, (last|that) (action|change|step), just did
  cancel_reminder: reminder, alarm, alert
  send_draft: send, sent, ship, fire, mail, email, forward, go ahead, go out, goes, out
  mail_summary: summary, summarise, summarize, sum up, recap, gist
  mail_weekly_report: week, weekly
actions:
  mail: &purposeful
    roles:
      purpose:
        starts: >
          approving, rejecting, refusing, acknowledging, promising, offering, proposing, suggesting, recommending, inviting, welcoming,
          wishing, stating, clarifying, announcing, cancelling, postponing, turning down
  reply: *purposeful
  compose_mail: {verbs: "(write|start|make|give) ... a draft"}
  book:
    roles:
      repeat:
        values:
          daily: ""
          weekly: recurring, recurring weekly, weekly recurring, standing, repeating weekly
          fortnightly: biweekly, bi weekly
          monthly: recurring monthly
  remind_me:
    learned: true
    verbs: remind me, (set|add|create|make) [me|myself] [a] reminder, do not let me forget
    glue: for me, (in|on|to) my (calendar|diary)
    cost: -1.5  # "remind" and "set" are also verbs of `nudge` and `book`
    needs: text, topic + when, lead, before + when, before + text
    roles:
      text: {free: true, markers: "to, that, saying, (not to|to not) forget to"}
      topic: {markers: "about, of, for, re"}
      when: {markers: for, bare: 0.1}
      lead: {markers: for, bare: 0.1, after: "before, beforehand, ahead, early, in advance, before it (starts|begins)"}
      after: {markers: after, after: "[ends|is over|finishes]"}
      before: {markers: "before, ahead of, prior to", after: "[starts|begins]", assumed: "text, topic, when"}
  book_from_mail: {learned: true, roles: {mail: {assumed: topic}, topic: {}}}
  book_slot:
    learned: true
    roles:
      which: &which
        values:
          first: 1st, earliest, option 1, number 1, slot 1
          second: 2nd, option 2, number 2, slot 2
          third: 3rd, option 3, number 3, slot 3
          last: final, bottom
      title: {}
      when: {}
      invited: {}
  invite_guests: {learned: true, needs: invited, roles: {event: {bare: 0}, invited: {bare: 0}}}
  uninvite_guests: {learned: true, needs: uninvited, roles: {event: {bare: 0}, uninvited: {bare: 0}, invited: {}}}
  rename_event: {learned: true, needs: title, roles: {event: {bare: 0}, title: {free: true, clause: false, markers: $named}}}
  relocate_event: {learned: true, needs: location, roles: {event: {bare: 0}, location: {markers: "in, to"}}}
  reschedule_series:  # with no frame, these words would move each coming occurrence by itself
    like: reschedule
    skill: reschedule_series
    verbs: move, shift, change, reschedule, push, switch, start, hold
    undergoes: go, be, happen, start
    requires: "$henceforth, [all] [the|my|our] future, every"
    roles: {event: {single: true}}
    cost: -1
  bring_series_forward: {like: reschedule_series, reverses: shift}
  end_event: {learned: true, needs: end, roles: {event: {bare: 0}, end: {}}}
  chase_all: {learned: true, roles: {which: *which}}
  cancel_reminder: {learned: true, roles: {topic: {}}}
  send_draft: {roles: {to: {markers: to}}}
  mail_weekly_report: {learned: true, needs: to, roles: {to: {}, cc: {}}}
  mail_summary: {learned: true, needs: to + items, roles: {to: {}, cc: {}, items: {}}}
  undo: {learned: true, verbs: undo, glue: "that, it"}
  # These change only a draft or the assistant's memory. Their cost keeps them from displacing an order.
  add_todo: {learned: true, cost: 3, needs: task, roles: {task: &words {free: true, clause: false}, due: {}}}
  postpone_todo: {learned: true, needs: due, roles: {task: {}, due: {}}}
  close_todo: {learned: true, cost: 3, needs: task, roles: {task: *words}}
  add_to_draft: {learned: true, cost: 3, needs: text, roles: {text: {<<: *words, reported: true}}}
  rewrite_draft: {learned: true, cost: 3, needs: text, roles: {text: *words}}
  replace_in_draft: {learned: true, needs: "old, new", roles: {old: *words, new: *words}}
  retitle_draft: {learned: true, cost: 3, needs: subject, roles: {subject: *words}}
  readdress_draft: {learned: true, cost: 3, needs: "to, cc, without", roles: {to: {}, cc: {}, without: {}}}
  mark_mail: {learned: true, cost: 3, roles: {sender: {}, topic: {}}}
  snooze_mail: {learned: true, cost: 3, roles: {sender: {}, topic: {}, until: {}, duration: {}}}
  make_it_last:
    like: reschedule
    verbs: make
    needs: duration
    cost: -0.5  # with no "later" or "earlier", a length is not a shift
    roles: {when: none, shift: none, duration: {bare: 0}}
