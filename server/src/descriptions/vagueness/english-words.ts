import type { Lexicon } from './words';

// Base forms only: inflections are removed before a word is looked up.
export const ENGLISH_WORDS: Lexicon = {
  grammar: `
    a an the this that these those there here it its itself i me my mine we us our ours you your yours yourself he
    him his she her they them their themselves who whom whose what which where when whenever wherever whatever
    whichever whoever however why how and or but nor so yet if then than else because since although though while
    whether unless until as of in on at to for from by with without within into onto out off over under up down
    about above below across along among around before after behind beyond between during through throughout toward
    towards upon via per against like near past am is are was were be been being do does did done have has had
    having will would shall should can cannot could may might must ought not no none never always ever often
    sometimes again also too very just only even still already now once twice soon ago all any each every both
    either neither some many much more most few less least several such other another same own enough quite rather
    almost one two three ten first second last next anything everything something nothing everyone someone anybody
    everybody somebody nobody anywhere everywhere somewhere anytime somehow etc e g ie eg s t d m ll re ve don doesn
    didn isn aren wasn won couldn shouldn wouldn haven hasn let please yes ok okay oh hey well away back together
    instead otherwise therefore thus maybe perhaps plus non self multi alongside ahead despite except beside inside
    outside onward hence indeed four five six seven eight nine twenty thirty forty fifty hundred dozen half claude
    ai llm codex minus whereas whereby regardless accordingly afterwards meanwhile somewhat virtually truly pls
    anyway whilst amid unto anymore`,
  generic: `
    skill agent assistant helper tool toolkit toolbox toolset utility util suite kit module component plugin
    extension package bundle feature function functionality capability ability service system platform engine hub
    center centre manager handler processor wrapper interface layer core base main model bot prompt user person
    people human individual party

    thing stuff item object entity element part piece bit bunch lot set range variety array kind sort type category
    form way means method mode manner matter topic subject area field domain aspect side level point case instance
    situation scenario circumstance occasion context condition state moment day today tomorrow everyday period stage
    phase step end start beginning place world life nature fact reason purpose goal aim objective intent intention
    sense idea thought view

    task job work activity action operation process procedure routine workflow flow effort duty affair request
    question query inquiry answer response need requirement demand preference wish problem issue trouble difficulty
    concern information info data content material resource asset input output result outcome detail option choice
    setting parameter value source target conversation message advice guidance tip suggestion recommendation
    assistance insight knowledge analysis overview solution decision logic management maintenance administration
    improvement interaction usage

    use help assist aid support handle deal manage perform execute run operate provide offer give gave given take
    took taken get got gotten make made create generate produce return go went gone come came put keep kept hold
    bring brought turn look see saw seen show shown tell told say said ask want know knew known think feel felt seem
    appear try begin continue finish stop happen occur arise involve include contain cover relate regard apply
    invoke call trigger activate load enable allow require depend serve act implement carry conduct address tackle
    solve resolve figure understand understood consider decide determine identify choose chosen select prepare
    organize organise arrange coordinate maintain improve enhance optimize optimise adjust adapt change modify
    update analyze analyse examine evaluate assess explore gather collect obtain receive accept deliver present
    respond suggest recommend advise guide proceed follow move become became stay remain leave left mean meant
    intend expect mention talk discuss describe define specify express indicate benefit combine integrate interact
    engage encounter face meet met reach achieve accomplish complete ensure lead learn grow wait hope believe care
    live tend arrive pass fit suit miss lose throw

    general generic common various different diverse multiple numerous certain specific particular relevant
    appropriate suitable proper necessary useful helpful possible available applicable additional extra further
    related associated corresponding respective usual typical normal standard basic simple complex complicated
    trivial hard difficult tricky unclear unsure uncertain stuck wrong bad big small large little long short high
    low wide broad deep full whole entire overall total misc miscellaneous assorted ready real actual current
    ongoing future new sure able due likely important key major minor right personal custom automatic daily online
    technical digital internal external open close early late rule relationship oversee supervise administer utilize
    utilise employ undertake attend exist existing conclusion assessment evaluation generator implementation
    interest sign signal hint cue chance regular strong primary anyone beginner harder easier bigger longer closer
    deeper higher lower earlier later operator provider creator builder maker fill raw unknown obvious apparent
    evident ordinary frequent occasional constant sufficient adequate reasonable significant substantial
    considerable extensive countless similar equal single separate initial final subsequent following preceding
    recent central secondary direct indirect immediate eventual desired intended requested provided supplied
    selected sake behalf extent degree plenty series sequence collection member attribute characteristic structure
    pattern mechanism technique tactic utilization availability possibility alternative criteria criterion basis
    cause effect consequence implication significance importance relevance difference connection relation
    association combination contribution participation involvement perception belief feeling emotion mood desire
    urge curiosity doubt confusion uncertainty frustration frustrated confused lost struggle obstacle barrier hurdle
    bottleneck chore errand boring tedious mundane repetitive dull heavy lifting emerge persist seek pursue acquire
    attain gain retain preserve establish introduce propose furnish yield derive constitute comprise consist
    represent demonstrate illustrate reveal imply suppose notice observe remember forget hear listen permit prevent
    affect influence vary differ shift alter extend expand increase decrease raise limit restrict accommodate cater
    satisfy fulfill fulfil manipulate govern cope grapple weigh settle ponder contemplate delve dive dig kick stand
    sit fall rise mix keyword reasoning admit anticipate background argument brainstorm session discover display
    definition replace waste spend grab emit consume ingest interpret react inform communicate convey clarify
    elaborate refine revise tweak rework amend access launch initiate finalize conclude wrap tie join repeat switch
    control regulate possess lack fail failure bother hurt harm valuable worthwhile worth warrant merit inception
    culminate commence outset prior former latter subsequently ambiguous ambiguity vague sensitive serious urgent
    unusual unexpected unfamiliar familiar sundry manifold myriad assortment multitude abstract expose accumulate
    accrue compete juggle distill distil encapsulate encompass span entail pertain revolve customize customise
    customization customisation personalize personalise equivalent counterpart respectively aforementioned necessity
    occurrence happening undertaking venture dealing paperwork particulars finding takeaway observation inspiration
    instinct judgment judgement intuition thinker problematic proceeding straight break deem suffice rely reliance
    foresee handling tasked arrangement preparation coordination provision presence absence middle rest bottom front
    scene sight`,
  broad: `
    slow calculation business company enterprise organization organisation industry market marketing sales finance
    financial money legal law health healthcare medical wellness fitness education educational school study student
    teacher classroom academic science scientific research engineering software technology tech development
    developer dev devops ops infrastructure security cloud web app application code coding programming design
    creative creativity art media social game gaming music sport travel trip food cooking kitchen home house
    household family farm farming agriculture retail commerce ecommerce shop shopping store office admin hr team
    staff employee colleague customer client patient product project brand career productivity communication
    logistics manufacturing property community government compliance analytics automation network workplace
    corporate

    file document doc text record report list note word page plan entry event order account error check review write
    wrote written read find found search fetch send sent save add remove edit fix build built test track monitor
    automate configure connect sync push pick share explain teach format clean play pay buy sell hour minute week
    morning afternoon evening night year friend child kid hand head eye mind heart door road path picture planning
    retrieve educator learner gamer writer audience consumer buyer seller merchant vendor supplier practitioner
    clinician trade trading economy economic investment investing banking accounting hospitality tourism
    construction energy transport transportation entertainment literature psychology fashion beauty lifestyle
    parenting hobby threat risk danger documentation template draft monday tuesday wednesday thursday friday
    saturday sunday weekend yesterday number amount name time status nonprofit charity pharmacy pharma clinic
    hospital lab laboratory warehouse factory agency institution institutional department public citizen sector
    profession estate realty biology chemistry physics journalism publishing advertising procurement recruiting
    recruitment talent workforce revenue profit wealth production api backend frontend gardening paper size room
    lesson light folder voice prime`,
  filler: `
    heuristic compendium outlook repeatable framework methodology approach strategy strategic principle practice
    paradigm philosophy mindset perspective lens vision mission foundation foundational fundamental pillar
    cornerstone ecosystem landscape environment lifecycle journey roadmap initiative stakeholder synergy alignment
    align leverage empower facilitate foster cultivate nurture drive driven unlock harness embrace navigate bridge
    elevate streamline orchestrate accelerate maximize maximise minimize transform transformation evolve evolution
    scale surface shape enrich strengthen promote encourage inspire embody reflect recognize recognise acknowledge
    emphasize contribute realize realise draw ground root tailor equip position sustain thrive flourish succeed
    success growth progress impact potential opportunity challenge complexity maturity excellence innovation agility
    resilience clarity momentum capacity culture collaboration engagement experience execution efficiency
    effectiveness performance priority expectation dimension factor consideration concept reality essence spectrum
    continuum gap silo touchpoint deliverable holistic comprehensive structured systematic integrated unified
    cohesive coherent meaningful actionable sustainable scalable adaptive dynamic continuous iterative iterate
    proactive modern contemporary unique informed centric centred centered oriented proven practical lasting
    tangible measurable broader underlying overarching functional organizational organisational operational term
    pace emerging increasingly ultimately focus loop era age rethink reimagine redefine reshape champion catalyst
    catalyze amplify advance uphold underpin spark ignite fuel propel endeavor endeavour pursuit aspiration ambition
    ambitious horizon frontier transformative intentional purposeful nuance nuanced multifaceted interplay dialogue
    reflection awareness wellbeing empowerment enablement ownership accountability transparency leadership alike
    illuminate tradition heritage ethos spirit soul virtue ideal doctrine tenet theory realm sphere arena tapestry
    mosaic compass beacon pathway avenue gateway blueprint playbook scaffolding backbone bedrock linchpin lever
    enabler multiplier flywheel bandwidth visibility velocity optimization optimisation modernization digitalization
    cohesion coherence harmony harmonize unify consolidate embed instill cement reinforce bolster augment spearhead
    pioneer envision strategize operationalize democratize revitalize rejuvenate reinvent disrupt disruptive agile
    lean nimble inclusive collective collaborative mutual multidisciplinary interdisciplinary contextual conceptual
    theoretical empirical systemic integrative profound substantive pivotal vital crucial critical paramount
    integral inherent intrinsic optimal forward hidden unprecedented resilient resonate modular extensible
    modularity extensibility downstream upstream synthesis synthesize synthesise codify tribal responsive
    accountable overcome uncover unearth unpack untangle crystallize galvanize mobilize orchestration governance
    stewardship steward interconnected interoperable multifunctional cornerstones groundwork underpinning trajectory
    imperative mandate ecosystemic competency competence proficiency mastery readiness preparedness adaptability
    flexibility scalability sustainability viability volatile turbulent disparate siloed granular cadence ideation
    ideate uplift upskill enlighten evolving purposefully philosophical methodological agnostic enduring timeless
    universal interdependent`,
  praise: `
    powerful power advanced amazing awesome great best better good excellent outstanding exceptional incredible
    fantastic wonderful brilliant superb stunning beautiful gorgeous elegant sleek slick delightful delight magic
    magical ultimate perfect flawless premium elite top leading premier superior unmatched unparalleled unrivaled
    unrivalled unbeatable revolutionary revolutionize groundbreaking innovative cutting edge gen generation smart
    intelligent clever robust flexible versatile capable mighty seamless effortless frictionless intuitive easy ease
    handy convenient lightweight fast quick rapid speedy speed instant lightning blazing efficient effective super
    supercharge turbo turbocharge boost skyrocket unleash fun exciting enjoy love favorite favourite essential
    indispensable remarkable extraordinary impressive epic grade pro trusted wow dream shine sparkle joy hassle
    headache busywork breeze changer winning win competition million thousand finally deserve imagine forever rich
    destiny wonder marvel miracle hero superpower powerhouse unstoppable limitless endless infinite unforgettable
    sophisticated sophistication flair trusty stellar phenomenal spectacular fabulous gem crush faster smarter
    quicker craft battle gold golden royal supreme fierce killer slay rock rocket blast blaze soar dazzle dazzling
    breathtaking irresistible captivating compelling engaging vibrant fresh charm enchanting thrilling thrill
    blissful bliss paradise heaven lifesaver godsend gamechanger bulletproof foolproof painless snappy zippy nifty
    cool fancy luxurious deluxe exclusive iconic famous acclaimed celebrated beloved adore thank goodbye sweet
    sweeter brighter richer simpler safer cheaper stronger dominate conquer triumph victory glory niche sail glide
    cruise skyrocketing mindblowing unreal insane crazy ridiculously wildly secret sauce magician wand symphony
    masterpiece treasure jewel superstar fingertip autopilot steroid peerless flawlessly turnkey buttery silky
    smoothest finest happiest envy amaze astonish astound inspiring uplifting adventure pleasure nightmare drudgery
    worthy proud pride excite awe greatness heights fortune`,
  manner: `
    careful caution cautious thorough diligent meticulous rigorous rigor rigour precise precision accurate accuracy
    correct consistent consistency reliable reliability dependable safe safety smooth neat tidy clear concise brief
    polite respectful honest thoughtful mindful sensible responsible quality professional polish steady calm gentle
    nice pleasant happy happier satisfied satisfaction confident confidence stress worry peace attention mistake
    shortcut corner rush assume assumption discipline productive simplify reduce avoid strive prioritize prioritise
    respect trust sloppy friction chaos mess messy fuss solid sound tight sharp worse methodical patience pressure
    haste hasty careless reckless vigilant attentive conscientious faithful flawed grace graceful courteous tactful
    cleanly favor favour depth brevity simplicity integrity honesty humility empathy kindness courtesy prudence
    prudent deliberate considerate conservative pragmatic sensibly straightforward succinct terse verbose fluff
    excuse compromise perfection perfectionist orderly sane sanity relaxed relax effortful hunch rambling ramble
    pedantic patronizing condescending waffle jargon drastic err rash sloppiness guesswork overthink overcomplicate
    meticulously unturned humane sincere sincerity candid frank transparent impartial measured disciplined punctual
    timely diligence gently kindly softly crisp plain frugal thoroughness rigorously painstaking scrupulous
    unhurried organised serene quiet quietly`,
  persona: `
    persona personality role expert specialist veteran guru wizard ninja rockstar master genius mentor coach tutor
    advisor adviser consultant companion buddy pal partner sidekick strategist analyst engineer architect director
    executive officer chief leader scientist professor senior seasoned experienced renowned legendary award decade
    expertise wisdom wise friendly warm cheerful enthusiastic passionate passion empathetic compassionate supportive
    curious witty humor humour sarcastic blunt grumpy stern strict tough bold opinion opinionated humble loyal
    quirky playful charming nonsense attitude tone speak pretend behave knowledgeable nerd geek enthusiast
    aficionado sage maestro virtuoso connoisseur lifelong retired gruff snarky sassy upbeat bubbly eccentric boss
    hacker ace champ prodigy whiz savvy shrewd wily grizzled jaded cynical cranky jolly chatty talkative soft spoken
    lovable unflappable sceptical skeptical fearless relentless ruthless tireless obsessive obsessed brutally
    kindhearted gritty stoic feisty grandmother grandfather grandma grandpa uncle aunt butler concierge sergeant
    pirate monk guardian wingman cheerleader confidant ally insider authority legend titan mastermind personable
    approachable affable genial hearted minded tempered eyed`,
  note: `
    todo tbd fixme wip placeholder description version v old older previous original legacy deprecated copy fork
    clone port rewrite replacement successor temporary temp experimental experiment prototype beta alpha demo
    example readme instruction script repo author maintainer owner contact feedback welcome ignore delete touch
    broken auto setup install dependency config private unfinished untested rename hello foo bar baz xxx blah
    attempt cleanup hack hacky refactored revision leftover stub scratch dummy junk obsolete outdated superseded
    supersede pending borrowed vibe env var hackathon regenerate cobble mit licensed unmaintained unsupported
    unstable buggy flaky workaround prerequisite upstreamed`,
  specific: `
    meeting weekly monthly quarterly yearly hourly reply supply assembly anomaly butterfly table timetable cable
    vegetable variable payable receivable archive hive olive electricity university humidity city density equity
    liability vulnerability accessibility illness runner server driver player printer reader leaves shipping
    spelling drawing painting listing opening booking building training expression medicine guest forest harvest
    contest manifest digest balance insurance attendance ambulance invoice sentence conference reference allowance
    grievance fish dish english spanish backup licence license thanks finder`,
};
