entities:
  Colleague:
    nouns: person, colleague, team member, employee, engineer, developer, designer, salesperson, sales rep, rep, teammate

  Mail:
    nouns: email, e mail, mail, message
    places: (in|from) (my|the) (inbox|mailbox|mail)
    happens: arrived, (came|come) in, emailed, mailed, messaged, written [to], wrote [to], sent, heard, received, gotten, contacted, been in touch
    owner: sender
    fields:
      id: {markers: "[with] [the] id"}
      subject: {nouns: "subject, subject line, title", markers: "$about, $about the"}
      sender:
        nouns: sender, author
        markers: from, by, sent by, (got|received|have|had) from, sent (me|to me) by
        after: "[has] (sent|wrote|written|emailed|mailed|messaged) [me|to me|us]"
      at: {markers: "sent, received, (that|which) (came in|arrived), got, i (got|received|have)"}
      body: {nouns: "body, text, content", markers: "containing, that contains"}

  Event:
    nouns: meeting, event, appointment, calendar (event|entry|invite), call, booking
    places: (on|in|from|off|to|into|onto|out of) (my|the) (calendar|diary|schedule)
    happens: (met|meeting) [with|up with], seen, seeing, (caught|catching) up [with], (spoken|spoke|speaking|talked|talking) (to|with)
    owner: participant
    headless: true
    create: schedule, book, book in, arrange, organise, organize, plan, pencil in, set, line up, put on
    delete: cancel, call off, call ... off, take ... off, (i am|we are) (cancelling|canceling)
    fields:
      id: {markers: "[with] [the] id"}
      name: {nouns: "name, title", verbs: "rename, retitle, relabel", markers: "about"}
      participant:
        nouns: participant, attendee, invitee, guest
        markers: with, involving, [scheduled|booked|planned] with
        after: attending, attends, is attending, in, at, invited to, (i am|am i) meeting [in|at|for|with], i (have|had) (a meeting|meetings) with, i (meet|met) [with]
        verbs: reassign, hand, hand over, give, (will|should) (attend|take|join), is (attending|taking over|joining)
      start: {markers: "starting, that (starts|start), scheduled, booked, planned, coming up", nouns: "start time"}
      duration: {nouns: "duration, length", markers: "lasting, that (last|lasts)", bare: 0.2, most: longest, least: shortest, verbs: "extend, shorten, lengthen, cut, trim, reduce, increase"}
    terms:
      calendar, schedule, diary: meetings

  Task:
    nouns: task, ticket, card, to do, todo, work item, item
    places: (on|in|from|to|off) (the|our|my) (project board|project|board|boards|project management (tool|system|board)|task board|kanban board|tracker)
    owner: assignee
    headless: true
    change: reassign, assign, transfer, send, return
    fields:
      id: {markers: "[with] [the] id"}
      name: {nouns: "name, title", verbs: "rename, retitle", markers: "about"}
      assignee:
        nouns: assignee, owner
        markers: assigned to, for, owned by, (belonging|belong|belongs) to, of, from, (assign|give) (it|them|that) to, with, on
        after: has, have, owns, 's (assigned|working on), was (assigned|given), is (working on|assigned|assigned to|responsible for), has been assigned, 's plate
        verbs: &handing >
          assign, reassign, re assign, give, hand, hand (over|off), transfer, pass, pass (on|over), delegate, allocate, reallocate, hand ... (over|off),
          (is|will be) taking (over|on), (will|should|can|to) (take over|take on|inherit|cover|look after|take|get|handle|own|pick up), is (getting|inheriting|picking up|covering),
          (takes|has taken|took) (over|on), inherits, gets, now (owns|handles|manages|looks after),
          (we are|i am) (giving|handing|reassigning|transferring|assigning), (be|get) (assigned|reassigned|given|transferred|handed)
      stage:
        nouns: list, column, status, stage, state
        values:
          Backlog: not [yet] started [yet|on], unstarted, not been started [yet], not begun, yet to (start|be started)
          In Progress: ongoing, underway, under way, being worked on, working on, wip, doing
          In Review: review, ready for review, under review, being reviewed, awaiting review, up for review
          Completed: complete, done, finished, closed
      due: {most: "due (last|latest)", least: "due (first|soonest|earliest|next), most overdue", nouns: "due date, deadline", markers: "due, due for, to be (done|finished|completed)", leans: future}
      board:
        nouns: board, team
        values: {Back end: backend, Front end: frontend}
    terms:
      unfinished, incomplete, uncompleted, open, outstanding, pending, remaining, active: not completed
      overdue, late, past due, past (their|its|the) (deadline|due date), behind schedule: due before today and not completed
      most urgent, most pressing: in the backlog with the earliest deadline
      least urgent: in the backlog with the latest deadline
      work, workload: tasks

  Customer:
    nouns: customer, client, account, contact, (customer|crm) (record|entry), record, deal, opportunity
    places: "[in|from|to|on|into|out of|off] (the|our|my) (crm|crm system|customer relationship manager|customer database|database|system|pipeline), (in|from|to) crm"
    owner: assignee
    headless: true
    fields:
      id: {markers: "[with] [the] id"}
      name: {nouns: name, verbs: rename}
      assignee:
        nouns: assignee, owner, account (manager|owner), rep, sales rep, salesperson, representative
        markers: assigned to, for, (owned|managed|handled) by, (belonging|belong|belongs) to, of, from, (assign|give) (it|them|him|her) to, under
        after: (is|'s) assigned [to], is (in charge of|the owner of), has, have, owns, manages, handles, is (managing|handling|assigned|responsible for), looks after
        verbs: *handing
      status:
        nouns: status, stage, state, phase
        values: {Won: "closed won, a win", Lost: closed lost, Proposal: "proposals, proposed"}
      product:
        nouns: product, product interest, interest, products, offering
        markers: interested in, (looking|asking) (for|at|about), (wanting|want|wants), keen on, with an interest in
        values: {Services: service, Consulting: consultancy}
      email: {nouns: "email, email address, e mail, address", pattern: '\S+@\S*\w'}
      phone:
        nouns: phone, phone number, number, telephone [number], mobile [number], contact number
        pattern: '(?!\d{4}-\d\d-\d\d$)[+(]?\d[\d ().-]{5,}\d(x\d+)?'
      notes: {nouns: "notes, note"}
      last_contact:
        most: most recently contacted, (contacted|spoke to) (last|most recently)
        least: least recently contacted, (gone|been) [the] longest without (contact|contacting|hearing from|a call), not (contacted|spoken to|heard from) (for|in) the longest [time], stalest, coldest
        nouns: last contact [date], last contacted date, date of last contact
        markers: "[last] (contacted|spoken to|spoke to|spoken with|called|heard from|talked to|reached|in touch with), responded, replied, had [any] contact [with], contact, been in (touch|contact) [with]"
      follow_up:
        nouns: follow up [by] [date], follow up deadline, followup [date]
        markers: (due for|needing|need|needs) [a] follow up, to (follow up|be followed up) [with], follow up with them
        leans: future
    terms:
      lead, prospect: customer with status lead
      proposal: customer with status proposal

  Reading:
    nouns: website, site, metric
    places: (on|to|of|for) (the|our) (website|site), in (the|our) analytics
    fields:
      metric:
        values: &metrics
          total_visits: "[total] [website|site] (visits|visitors|traffic), total (number of visits|visit count), visit (count|counts)"
          session_duration_seconds: "[average|avg|mean] session (duration|length|time), [average] time on site"
          user_engaged: "engaged (users|user|visitors), [user] engagement, users engaged, engaged user count"
          visits_direct: "direct [visits|traffic|visitors], (visits|traffic) from direct [sources|traffic]"
          visits_referral: "(referral|referrals) [visits|traffic|visitors], (visits|traffic|visitors) (from|via) (referral|referrals)"
          visits_search_engine: "(search engine|search engines|search|organic search) [visits|traffic|visitors], (visits|traffic|visitors) (from|via) (search engine|search engines|search)"
          visits_social_media: "(social media|social) [visits|traffic|visitors], (visits|traffic|visitors) (from|via) (social media|social)"

  Source:
    nouns: traffic source, source, source of traffic, channel, traffic channel
    places: by (visits|traffic|volume|number of visits)
    fields:
      metric: {values: *metrics, nouns: "visits, traffic, numbers"}
      visits:
        nouns: visits, traffic, visitors
        most: most (popular|common|used|visited), top, biggest, best, busiest, leading, largest, main, best performing
        least: least (popular|common|used|visited), smallest, worst, weakest, quietest, worst performing

  Visit:
    nouns: visit, session
    fields:
      visitor: {markers: "(by|of|for|from) visitor [id]"}
      page_views: {nouns: page views}

actions:
  book_event:
    needs: noun, participant + when, participant + earliest
    glue: $free_then, that (fits|works|suits), (it|that) fits, long enough, for (me|us), me, us, for the two of us, together
    roles:
      when: {bare: 0.1}
      start: none
      name: {markers: "to discuss"}
      participant: {markers: "for, invite, inviting, (for|between) me and"}
      duration: {markers: $lasting}
      earliest: &earliest
        words: >
          [at|in|for|during|into|take|use|pick|find|grab] [the|my] (first|earliest|next) [free|available|open] (time|slot|opening|gap|opportunity|availability),
          [at|in|for|during|into|take|use|pick|find|grab] [the|my] (first|earliest|next) (free|available|open),
          (whenever|when|wherever) i am (first|next) free, as (early|soon) as (possible|i can|i am free), first thing
  move_event:
    verbs: >
      move, reschedule, shift, push, push back, postpone, delay, bump, change, put off, put back, defer, slide, set, update,
      (move|push|shift|put|bump|slide) ... (back|later|out), start ... later, move back, make ... later
    glue: start, begin, the (time|start time|start|date) of, ('s|its) (time|start time|date), to start, (on|in) my calendar, [at the] same time, $free_then, that (fits|works)
    undergoes: go, be, start, happen
    needs: when, shift, earliest
    roles:
      event: {bare: 0}
      when: {markers: "to, until, till, for, to start, so it starts"}
      shift: {markers: "by, for", bare: 0.5}
      earliest: {<<: *earliest, markers: to}
  bring_event_forward:
    like: move_event
    verbs: (move|bring|pull|shift|bump|start|make) ... (up|forward|earlier|sooner), (bring|move|pull) (forward|up)
    reverses: shift
  lengthen_event:
    verbs: extend, lengthen, make ... longer
    glue: the (duration|length) of
    roles:
      event: {bare: 0}
      by: {markers: by, bare: 0.5}
  shorten_event:
    like: lengthen_event
    verbs: shorten, cut, trim, reduce, make ... shorter
    reverses: by
  is_free:
    verbs: free, available, clear
    glue: my (calendar|diary|schedule)
    needs: when
    roles:
      when: {bare: 0.1}

  send_mail:
    verbs: send, email, e mail, mail, message, write [to], shoot, drop, compose, send out, fire off, tell, let ... know, notify
    nouns: email, e mail, mail, message, note, line, emails, messages
    glue: each, both, the same, (by|via|over|in an) (email|e mail|mail)
    roles:
      recipient: {markers: to, bare: 0.1}
      subject: {trailing: true, markers: "$named, about, [with] [the|a] subject [line] [of|is|should be|as], (use|using|under) the (subject|title|heading) [line], (title|name|call) it with, titled with, use", after: "as the (subject|title) [line]"}
      body:
        free: true
        markers: &saying >
          saying [that], [and|to] say, (that|which) (says|reads), reading, (telling|tell) (him|her|them) [that], [with] [the|a] (message|body|text|content) [of|is|should be],
          (it|the body|the email) should (say|read), stating, asking, write, with
        after: as the (body|message|text), in the body
        bare: 3
  say:
    like: send_mail
    verbs: say, write, put
    glue: in the (email|mail|message), in it, instead
    needs: body
    cost: 1
    roles:
      body: {bare: 0}
  forward_mail:
    glue: a copy [of], copies of, each, both
    undergoes: go
    verbs: forward, send, pass (on|along), share, forward on, send (on|over|along), (pass|send|forward) ... (on|along|over)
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
    verbs: reply, respond, answer, write back, get back, (send|write|say) ... (reply|response|back), (say|send|write) ... in (reply|response)
    glue: a
    roles:
      mail: {markers: to, bare: 0.2}
      body: {free: true, markers: *saying, bare: 2}

  create_task:
    needs: noun, board, stage
    glue: to, there
    roles:
      name: {markers: to}
      assignee: {markers: to, after: &looking "(will|can|should|is going to|to) (look after|handle|own|manage|take|do) [it|them|him|her|this]"}
      due: {markers: by}
      stage: {markers: "to, into"}
      board: {markers: "to, onto"}
  complete_task:
    skill: update_task
    verbs: complete, finish, close, close out, tick off
    set: {stage: Completed}
    roles:
      task: {bare: 0}
  postpone_task:
    verbs: postpone, delay, extend, push, push back, move, (push|move) ... (back|out), shift
    glue: the (deadline|deadlines|due date|due dates) (of|for|on), ('s|its|their) (deadline|due date)
    roles:
      task: {bare: 0}
      by: {markers: by, bare: 0.5}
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
    glue: the, our, daily, over time, (on|to|for) (the|our) (website|site), data, each, for each, separately, two, the number of, per day, website, (values|numbers|figures)
    needs: noun
    roles:
      metric: {values: *metrics, markers: "of, for, showing, with, that shows, to show, on, displaying", bare: 0.1, assumed: ""}
      chart:
        markers: as, in, using, with, on
        values: {histogram: "distribution", scatter: scatterplot, bar: "barchart, column"}
        nouns: chart, plot, graph
        subject: true
      when: {bare: 0.1, leans: past}
