entities:
  Colleague:
    nouns: person, colleague, team member, employee, engineer, developer, designer, salesperson, sales rep, rep, teammate
    places: (on|in) (the|our|my) [sales] team, in sales, (in|at) the company

  Mail:
    nouns: email, e mail, mail, message
    places: (in|from) (my|the) (inbox|mailbox|mail), [that] i [have] (received|got)
    happens: arrived, (replied|responded|written back) [to me], (got|gotten) back to me, send [me], write [to], (message|mail|email) me, (came|come) in, emailed, mailed, messaged, written [to], wrote [to], sent, heard, received, gotten, contacted, been in touch
    owner: sender
    fields:
      id: {markers: "[with] [the] id"}
      subject: {nouns: "subject, subject line, title", markers: "$about, $about the [task]", after: "in (the|its|their) (subject|title) [line]"}
      sender:
        nouns: sender, author
        markers: from, by, sent by, (got|received|have|had) from, sent (me|to me) by
        after: "[has|have] (sent|wrote|written|emailed|mailed|messaged) [me|to me|us]"
      at: {markers: "sent, received, (that|which) (came in|arrived), got, i (got|received|have)"}
      body: {nouns: "body, text, content", markers: "containing, that contains"}

  Event:
    nouns: meeting, event, appointment, calendar (event|entry|invite), call, booking
    places: (on|in|from|off|to|into|onto|out of) (my|the) (calendar|diary|schedule)
    happens: (meet|met|meeting) [with|up with], seen, seeing, (catch|caught|catching) up with, caught up, catching up, (speak|spoken|spoke|speaking|talk|talked|talking) (to|with)
    owner: participant
    headless: true
    create: squeeze, squeeze in, fit, fit in, slot in, slot, reserve, try for, block, get, grab, meet [with], (book|put|pencil|slot) ... in, invite, schedule, book, book in, arrange, organise, organize, plan, pencil in, set, line up, put on
    delete: scratch, free, cancel, call off, (clear|rid) (my|the) (calendar|diary|schedule) of, free up, call ... off, take ... off, (i am|we are) (cancelling|canceling)
    fields:
      id: {markers: "[with] [the] id"}
      name: {nouns: "name, title", verbs: "rename, retitle, relabel, call, name, title", markers: "about", after: "in (the|its|their) (name|title)"}
      participant:
        nouns: participant, attendee, invitee, guest
        markers: with, involving, [scheduled|booked|planned] with
        after: attending, attended, attends, is attending, in, at, invited to, (i am|am i) (meeting|seeing) [in|at|for|with], i (have|had) (a meeting|meetings) with, i (meet|met) [with]
        verbs: reassign, hand, hand over, give, put, (will|should|is going to) (attend|take|join), is (attending|taking over|joining)
      start: {markers: "starting, [that] (starts|start|begins|begin), scheduled, booked, planned, coming up", nouns: "start time"}
      duration: {nouns: "duration, length", markers: "lasting, that (last|lasts), (last|lasts|run|runs|running|goes on) [for]", bare: 0.2, most: longest, least: shortest, verbs: "extend, stretch, cap, limit, shorten, lengthen, cut, trim, reduce, increase"}
    terms:
      calendar, schedule, diary: meetings

  Task:
    nouns: task, ticket, card, to do, todo, work item, item
    places: (on|in|from|to|off) (the|our|my) (project board|project|board|boards|project management (tool|system|board)|task board|kanban board|tracker)
    owner: assignee
    headless: true
    create: assign, (should|can|will) (take|get|pick up)
    pronouns: "[each of|all|all of] (those|these) (deadlines|due dates)"
    change: reassign, assign, transfer, send, return, update the board to show
    fields:
      id: {markers: "[with] [the] id"}
      name: {nouns: "name, title", verbs: "rename, retitle", markers: "about", after: "in (the|its|their) (name|title)"}
      assignee:
        nouns: assignee, owner
        markers: assigned to, for, owned by, (belonging|belong|belongs) to, of, [away] from, (assign|give) (it|them|that) to, with, on, off, has, does
        after: has, have, owns, 's (assigned|working on), was (assigned|given), is [currently|still] (working on|assigned|assigned to|responsible for), has been assigned, 's (plate|hands)
        verbs: &handing >
          assign, reassign, re assign, give, hand, hand (over|off), transfer, pass, pass (on|over), delegate, allocate, reallocate, hand ... (over|off),
          (is|will be) taking (over|on), put, put ... in charge of, (will|should|can|to|needs to|is going to|has agreed to|has offered to) (take over|take on|inherit|cover|look after|take|get|handle|own|pick up), (is|will be) (getting|inheriting|picking up|covering|handling|managing|looking after|responsible for|in charge of),
          (takes|has taken|took) (over|on), inherits, gets, now (owns|handles|manages|looks after),
          (we are|i am) (giving|handing|reassigning|transferring|assigning), (be|get) (assigned|reassigned|given|transferred|handed)
      stage:
        nouns: list, column, status, stage, state
        values:
          Backlog: not [yet] started [yet|on], unstarted, not been started [yet], not begun, yet to (start|be started)
          In Progress: progress, ongoing, underway, under way, being worked on, working on, wip, doing
          In Review: review, ready for review, under review, being reviewed, awaiting review, up for review
          Completed: complete, done, finished, closed
      due: {most: "due (last|latest)", least: "due (first|soonest|earliest|next), most overdue", nouns: "due date, deadline", markers: "due, due for, to be (done|finished|completed)", leans: future,
            verbs: "reschedule, postpone, extend, delay, defer, push (back|out), (push|move) ... (back|out), bring forward"}
      board:
        nouns: board, team
        team: true
        values: {Back end: backend, Front end: frontend}
    terms:
      unfinished, incomplete, uncompleted, open, outstanding, pending, remaining, active: not completed
      overdue, late, past due, past (their|its|the) (deadline|due date), behind schedule: due before today and not completed
      most urgent, most pressing: in the backlog with the earliest deadline
      least urgent: in the backlog with the latest deadline
      work, workload: tasks

  Customer:
    nouns: customer, client, account, contact, crm (customer|client|account|contact), (customer|crm) (record|entry), record, deal, opportunity
    places: "'s (record|entry|account), [in|from|to|on|into|out of|off] (the|our|my) (crm|crm system|customer relationship manager|customer database|database|system|pipeline), (in|from|to) crm"
    change: replace, the crm should (show|list|have)
    pronouns: the crm, he, him, she, her, (his|her|their) [crm|customer] (record|entry|account|details|data), (this|that) person
    owner: assignee
    headless: true
    fields:
      id: {markers: "[with] [the] id"}
      name: {nouns: name, verbs: rename}
      assignee:
        nouns: assignee, owner, account (manager|owner), rep, sales rep, salesperson, representative
        markers: assigned to, for, (owned|managed|handled) by, (belonging|belong|belongs) to, of, [away] from, (assign|give) (it|them|him|her) to, under
        after: (is|'s) assigned [to], is (in charge of|the owner of), has, have, owns, manages, handles, is (managing|handling|assigned|responsible for), looks after
        verbs: *handing
      status:
        nouns: "[crm] (status|stage), state, phase"
        values: {Won: "closed won, a win", Lost: closed lost, Proposal: "proposals, proposed"}
      product:
        nouns: product, product interest, interest, products, offering
        markers: interested in, is after, (looking|asking) (for|at|about), (wanting|want|wants), keen on, with an interest in
        values: {Services: service, Consulting: consultancy}
      email: {nouns: "email, email address, e mail, address", pattern: '\w\S*@\S*\w'}
      phone:
        nouns: phone, phone number, number, telephone [number], mobile [number], contact number
        pattern: '(?!\d{4}-\d\d-\d\d$|000\d{5}$)[+(]?\d[\d ().-]{5,}\d(x\d+)?'
      notes: {nouns: "notes, note"}
      last_contact:
        most: most recently contacted, (contacted|spoke to) (last|most recently)
        least: least recently contacted, (gone|been) [the] longest without (contact|contacting|hearing from|a call), not (contacted|spoken to|heard from) (for|in) the longest [time], stalest, coldest
        leans: past
        nouns: last contact, last contact date, last contacted date, date of last contact
        markers: "[last] (contacted|spoken to|spoke to|spoken with|called|heard from|talked to|reached|in touch with), (responded|replied) [to (us|me|it|them)], had [any] contact [with], contact, been in (touch|contact) [with]"
      follow_up:
        nouns: "[next] follow up [by], [next] follow up [by] date, follow up deadline, followup [date]"
        markers: (due for|needing|need|needs) [a] follow up, to (follow up|be followed up) [with], follow up with them
        leans: future
    terms:
      lead, prospect: customer with status lead
      proposal: customer with status proposal
      overdue [for a follow up], (with|have|has) [an] overdue follow (up|ups), [whose] follow up [date] (has passed|is overdue|is in the past), past their follow up date: with follow up date before today

  Reading:
    nouns: website, site, metric
    units: visits, users, people, visitors
    places: (on|to|of|for) (the|our) (website|site), in (the|our) analytics
    fields:
      metric:
        values: &metrics
          total_visits: "[total] [website|site] (visits|visitors|traffic), total (number of visits|visit count), visit (count|counts)"
          session_duration_seconds: "[average|avg|mean] session (duration|length|time), [average] time on site"
          user_engaged: "engaged (users|user|visitors), [user] engagement, users engaged, engaged user count"
          <<: &sources
            visits_direct: "direct [visits|traffic|visitors], [visits|traffic|visitors] (from|via) direct [sources|traffic]"
            visits_referral: "(referral|referrals) [visits|traffic|visitors], [visits|traffic|visitors] (from|via) (referral|referrals)"
            visits_search_engine: "(search engine|search engines|search|organic search) [visits|traffic|visitors], [visits|traffic|visitors] (from|via) (search engine|search engines|search)"
            visits_social_media: "(social media|social) [visits|traffic|visitors], [visits|traffic|visitors] (from|via) (social media|social)"

  Source:
    nouns: traffic source, source, source of traffic, channel, traffic channel
    pronouns: its (visits|traffic|numbers)
    places: by (visits|traffic|volume|number of visits)
    fields:
      metric: {values: *sources, nouns: "visits, traffic, numbers"}
      visits:
        nouns: visits, traffic, visitors
        most: most (popular|common|used|visited), top, biggest, best, busiest, leading, largest, main, best performing, higher, bigger, more popular, (had|has|got) more [visits|traffic] [in total|overall], whichever (is|was) (higher|highest|bigger|more popular), (brought in|had|got|drove|sent|brought|gave|given|generated) [us] the most (visits|visitors|traffic)
        least: least (popular|common|used|visited), smallest, worst, weakest, quietest, worst performing, lower, smaller, less popular, (had|has|got) (fewer|less) [visits|traffic] [in total|overall], whichever (is|was) (lower|lowest|smaller|less popular), (brought in|had|got|drove|sent|brought|gave|given|generated) [us] the (fewest|least) (visits|visitors|traffic)

  Visit:
    nouns: visit, session
    fields:
      visitor: {markers: "(by|of|for|from) visitor [id]"}
      page_views: {nouns: page views}

actions:
  book_event:
    needs: noun, participant + when, participant + earliest, participant + after
    nouns: "[some] time, slot"
    reports: (wants|would like|has asked|asked) to (meet|talk|catch up)
    glue:
      - &free_then "[that|when] (i am|we are) [both] (free|available), [that] i (have|can do|can make|can|have free|have available), available, (on|in) my calendar"
      - to, ends, that (fits|works|suits), (it|that) fits, to (go through|go over|discuss|talk about|talk through|review) (it|them|this|that), long enough, for (that|so) long, of that length, for (me|us), me, us, for the two of us, together
    roles:
      when: {bare: 0.1}
      start: none
      name: {never: "free, clear", markers: "to discuss, as, use, with the same (name|title) as", after: "as (the|its) (name|title)"}
      participant: {markers: "for, invite, inviting, (for|between) me and"}
      duration: {markers: $lasting}
      after: {markers: "[right|straight|immediately|directly|just] (after|following), at the end of"}
      before: {markers: "(right|straight|immediately|directly|just) before"}
      earliest: &earliest
        words: >
          [at|in|on|for|during|into|take|use|pick|find|grab] [the|my] (first|earliest|next|soonest) [free|available|open] (time|slot|opening|gap|opportunity|availability) [i have],
          [at|in|on|for|during|into|take|use|pick|find|grab] [the|my] (first|earliest|next|soonest) (free|available|open),
          (whenever|when|wherever) i am (first|next) free, as (early|soon) as (possible|i can|i am free), first thing
  move_event:
    verbs: >
      move, reschedule, shift, push, push back, postpone, delay, bump, change, put off, put back, defer, slide, set, update,
      (move|push|shift|put|bump|slide) ... (back|later|out), start ... later, move back, make ... later
    glue: [*free_then, "start, begin, the (time|start time|start|date) of, ('s|its) (time|start time|date), to start, [at the] same (time|times|day) [of day], that (fits|works)"]
    undergoes: go, start, happen
    needs: when, shift, earliest
    roles:
      event: {bare: 0}
      when: {markers: "to, until, till, for, to start, so it starts"}
      shift: {markers: "by, for", bare: 0.5}
      earliest: {<<: *earliest, markers: to}
  move_to_free_slot:
    skill: move_event
    verbs: move, reschedule, shift, push, postpone
    glue: *free_then
    needs: earliest + when
    roles:
      event: {bare: 0}
      earliest: {<<: *earliest, markers: to}
      when: {markers: "on", bare: 0.5}
  restart_event:
    skill: move_event
    verbs: $now_is, (should|must|needs to|will) [now] (start|begin|happen), now starts
    needs: when
    roles:
      event: {bare: 0, subject: true}
      when: {markers: "at, on", bare: 0.5}
  resize_event:
    skill: update_event
    verbs: "[only] needs [only|to be], [only] needs to (last|take|run) [for], (should|will) [only] (last|take|run) [for], should only [be]"
    needs: duration
    roles:
      event: {bare: 0, subject: true}
      duration: {bare: 0}
  replace_participant:
    verbs: replace, swap, swap out, switch
    roles:
      old: {bare: 0}
      new: {markers: "with, for, by"}
      event: {bare: 1, markers: "in, on, for, at, as the (participant|attendee) (in|of|for)"}
  stand_in:
    like: replace_participant
    skill: replace_participant
    verbs: (is going to|will) (stand in for|fill in for|cover for|replace|take over from), is (standing in for|filling in for|replacing)
    roles:
      new: {bare: 0, subject: true}
  bring_event_forward:
    like: move_event
    verbs: (move|bring|pull|shift|bump|start|make) ... (up|forward|earlier|sooner), (bring|move|pull) (forward|up)
    reverses: shift
  lengthen_event:
    verbs: extend, lengthen, make ... longer, increase, add ... (to|onto)
    glue: the (duration|length) of
    roles:
      event: {bare: 0}
      by: {markers: by, bare: 0.5}
  shorten_event:
    like: lengthen_event
    verbs: shorten, cut, trim, reduce, decrease, make ... shorter, (knock|take|cut|shave|trim) ... (off|from)
    reverses: by
  is_free:
    verbs: free, available, clear
    glue: my (calendar|diary|schedule)
    needs: when
    roles:
      when: {bare: 0.1}

  is_free_then:  # at the time of the order that depends on it
    like: is_free
    verbs: i am [still] (free|available)
    needs: ""
    cost: 0.5

  send_mail:
    verbs: send, email, e mail, mail, message, write [to], (draft|write|compose) and send, shoot, drop, compose, send out, fire off, tell, let ... know, notify, ask ... in an email, (remind|chase|nudge|thank) ... (with|in|by|by sending) [an] email, ping
    nouns: email, e mail, mail, message, note, line, emails, messages
    glue: each, both, the same, to (say so|let them know|tell them so), put, use, (by|via|over|in an|with an|as an) (email|e mail|mail)
    roles:
      recipient: {markers: to, bare: 0.1}
      subject: {trailing: true, markers: "$named, about, [with] [the|a] subject [line] [of|is|should be|as], (use|using|under) the (subject|title|heading) [line], (title|name|call) it with, titled with, use", after: "(as|in|for) the (subject|title) [line]"}
      body:
        free: true
        markers: &saying >
          saying [that], [and|to] say, (that|which) (says|reads), reading, (telling|tell) (him|her|them) [that], [with] [the|a] (message|body|text|content) [of|is|should be],
          (it|the body|the email) should (say|read), stating, asking, write, with, (with|saying) the following [message|text]
        after: as the (body|message|text), in the body
        bare: 3
  mail_customer:
    like: send_mail
    skill: mail_customer
    verbs: send, email, e mail, write [to]
    cost: 0.3
  say:
    like: send_mail
    verbs: say, write, put, use
    glue: in the (email|mail|message), in it, instead
    needs: body
    cost: 1
    roles:
      body: {bare: 0}
  forward_mail:
    glue: a copy [of], copies of, each, both
    undergoes: go
    verbs: forward, send, get ... (over|across), pass (on|along), share, forward on, send (on|over|along), (pass|send|forward) ... (on|along|over)
    roles:
      mail: {bare: 0}
      recipient: {markers: "to, with, on to, over to", bare: 0.5}
  copy_mail:
    like: forward_mail
    verbs: (needs|need|wants|want|should (get|have)|would like) a copy of, (ought|needs|need) to see, should see
    glue: forwarded, (pass|send|forward) it (on|along|over)
    roles:
      recipient: {subject: true}
  reply_to_mail:
    verbs: reply, respond, answer, acknowledge, write back, get back, (send|write|say) ... (reply|response|back), (say|send|write) ... in (reply|response)
    glue: a, as a, to (him|her)
    roles:
      mail: {markers: to, bare: 0.2}
      body: {free: true, markers: *saying, bare: 2}

  create_task:
    needs: noun, board, stage
    glue: to, there, (in|on|to) (that|the same) board 's
    roles:
      name: {markers: to}
      assignee: {markers: to, after: &looking "(will|can|should|is going to|to) (look after|handle|own|manage|take|do) [it|them|him|her|this]"}
      due: {markers: by}
      stage: {markers: "to, into"}
      board: {markers: "to, onto"}
  complete_task:
    skill: update_task
    verbs: complete, finish, close, close out, tick off
    reports: "[just] (finished|completed) [working on]"
    set: {stage: Completed}
    roles:
      task: {bare: 0}
  start_task:
    skill: update_task
    verbs: start, begin, kick off
    reports: "[just] (started|begun) [on|working on|work on]"
    set: {stage: In Progress}
    cost: 1
    roles:
      task: {bare: 0}
  postpone_task:
    verbs: &postponing postpone, delay, defer, extend, push, push (back|out), move, move (back|out), (push|move) ... (back|out|later), shift, add ... to
    glue: (the|'s|its|their) (deadline|deadlines|due date|due dates) [of]
    needs: by
    roles:
      task: {bare: 0, markers: "on, for"}
      by: {markers: by, bare: 0.5}
  advance_task:
    like: postpone_task
    verbs: (move|bring|pull|shift) ... (up|forward|earlier|sooner), (bring|move|pull) (forward|up)
    reverses: by
  postpone_follow_up:
    verbs: *postponing
    requires: (the|'s|its|their|his|her) follow (up|ups) [date|dates] [of|with]
    needs: by
    roles:
      customer: {bare: 0, markers: "on, for"}
      by: {markers: by, bare: 0.5}
  name_owner:
    skill: update_customer
    reports: looks after, handles, manages, owns, is (in charge of|responsible for)
    glue: $henceforth, in the crm
    needs: assignee
    roles:
      assignee: {bare: 0, subject: true}
      customer: {bare: 0}
  note_contact:
    skill: update_customer
    reports: >
      (i|we) [have] [just] (spoke to|spoke with|spoken to|spoken with|talked to|talked with|called|phoned|contacted|met|met with|heard from|reached),
      (i|we) [have] [just] had a (call|chat|conversation) with
    glue: &crm (in|on) the (crm|system)
    needs: last_contact
    roles:
      customer: {bare: 0}
      last_contact: {bare: 0, markers: "on", leans: past}
  plan_follow_up:
    skill: update_customer
    verbs: (schedule|set|plan|add|set up) a follow up [date]
    reports: "[need to|have to|should] follow up, needs a follow up"
    glue: *crm
    needs: follow_up
    roles:
      customer: {markers: "with, for", bare: 1, subject: true}
      follow_up: {bare: 0, markers: "on, for, of"}
  win_customer:
    skill: update_customer
    reports: >
      (i|we) [have] [just|finally] (won|closed|landed|signed) [the (deal|contract) with],
      [has|have] [just|finally] (signed [the contract|the deal|with us]|accepted (our|the) (proposal|offer))
    set: {status: Won}
    glue: (in|on) the (crm|system), today, yesterday, this (morning|afternoon)
    roles:
      customer: {bare: 0, subject: true}
  lose_customer:
    like: win_customer
    skill: update_customer
    reports: >
      (i|we) [have] [just] lost [the (deal|contract) with],
      [has|have] [just] ((went|gone) with a competitor|(turned down|rejected|declined) (our|the) (proposal|offer))
    set: {status: Lost}
  add_customer:
    nouns: lead, prospect, for the crm
    hints: lead, prospect
    glue: as
    roles:
      assignee: {markers: "to, with, put (them|him|her) (with|under)", after: *looking}
      name: {markers: "for"}

  plot:
    verbs: plot, chart, graph, visualise, visualize, draw, $create, $show, (can|could) i (get|have|see), i would like to see
    nouns: plot, chart, graph, diagram, visualisation, visualization, plots, charts, graphs
    hints: plot, chart, graph, visualise, visualize, histogram, histograms, distribution, distributions, scatterplot
    glue: the, our, daily,  (has|have) (changed|trended|developed), (visits|traffic|visitors) from, over time, (on|to|for) (the|our) (website|site), data, each, both, for each, separately, the number of, per day, website, (values|numbers|figures)
    needs: noun, chart
    roles:
      metric: {values: *metrics, markers: "of, (of|showing) how, of (visits|traffic|visitors) from, for, showing, with, that shows, to show, on, displaying", bare: 0.1, assumed: ""}
      chart:
        markers: as, in, using, with, on, [as|in|on] two [separate]
        values: {histogram: "[its|their] distribution", scatter: scatterplot, bar: "barchart, column"}
        nouns: chart, plot, graph
        subject: true
      when: {bare: 0.1, leans: past}
