# The concepts of the synthetic example, by kind. Each is named after its first English wording.
#   en, fr    synonymous wordings, the most frequent first
#   loose     English that now and then translates the concept, without quite meaning the same
#   with      the nouns that it goes with
#   opposite  its antonym, whose nouns it shares
#   singular  the concept of which it is the plural
#   bare      true for nouns that take no article in English
# French nouns follow their gender and number: m, f, mp or fp. In other phrases, + marks the word that agrees.

actor:
  - { en: [government, administration, cabinet], fr: [m gouvernement, m pouvoir exécutif], loose: [state] }
  - { en: [committee, panel, working group], fr: [m comité, f commission, m groupe de travail] }
  - { en: [company, firm, business], fr: [f entreprise, f société], loose: [industry] }
  - { en: [country, nation], fr: [m pays], loose: [region] }
  - { en: [countries, nations], fr: [mp pays], loose: [regions], singular: country }
  - { en: [ministers], fr: [mp ministres], loose: [politicians] }
  - { en: [cities, towns, municipalities], fr: [fp villes, fp communes] }

person:
  - { en: [journalist, reporter], fr: [f journaliste], loose: [writer] }
  - { en: [protesters, demonstrators], fr: [mp manifestants], loose: [activists] }
  - { en: [lawyer, attorney, barrister], fr: [m avocat], loose: [judge] }
  - { en: [leader, chief], fr: [m dirigeant, m chef] }

noun:
  - { en: [proposal, suggestion, motion], fr: [f proposition, f suggestion], loose: [idea] }
  - { en: [plan, scheme, project], fr: [m plan, m projet], loose: [strategy] }
  - { en: [agreement, deal, accord], fr: [m accord, f entente], loose: [treaty] }
  - { en: [problem, difficulty, issue], fr: [m problème, f difficulté], loose: [question] }
  - { en: [rules, regulations, provisions], fr: [fp règles, fp dispositions], loose: [laws] }
  - { en: [goal, objective, aim, target], fr: [m objectif, m but], loose: [ambition] }
  - { en: [results, findings, outcomes], fr: [mp résultats], loose: [figures] }
  - { en: [investigation, inquiry, probe], fr: [f enquête], loose: [study] }
  - { en: [price, cost], fr: [m prix], loose: [value] }
  - { en: [prices, costs], fr: [mp prix], loose: [rates], singular: price }
  - { en: [prize, award], fr: [m prix, f récompense], loose: [medal] }
  - { en: [process, procedure], fr: [m processus, f procédure] }
  - { en: [processes, procedures], fr: [mp processus, fp procédures], singular: process }
  - { en: [heritage, legacy], fr: [m patrimoine, m héritage], loose: [history] }
  - { en: [event, occasion], fr: [m événement], loose: [festival] }
  - { en: [diversity, variety], fr: [f diversité, f variété], loose: [richness] }
  - { en: [hardware, equipment, computer equipment, machinery], fr: [m matériel, m équipement], loose: [material] }
  - { en: [money, funding, cash], fr: [m argent, mp fonds], loose: [capital] }
  - { en: [information, data], fr: [fp informations, fp données], loose: [evidence] }
  - { en: [electricity, power, electrical energy], fr: [f électricité], loose: [fuel] }
  - { en: [aid, assistance, help], fr: [f aide, f assistance], loose: [relief] }
  - { en: [avocado], fr: [m avocat] }
  - { en: [cars, automobiles, motor vehicles], fr: [fp voitures, fp automobiles], loose: [trucks] }
  - { en: [homes, houses, dwellings], fr: [mp logements, fp maisons], loose: [buildings] }
  - { en: [motorway, highway], fr: [f autoroute], loose: [road] }
  - { en: [unemployment, joblessness], fr: [m chômage], bare: true }
  - { en: [poverty, hardship, deprivation], fr: [f pauvreté, f misère], loose: [hunger], bare: true }
  - { en: [pollution, contamination], fr: [f pollution], loose: [smog], bare: true }
  - { en: [capital punishment], fr: [f peine de mort], bare: true }

topic: # adjectives that only stand beside their noun
  - { en: [cultural, artistic, culture-related, arts-related], fr: [culturel, artistique], loose: [historical, intellectual],
      with: [heritage, event, diversity, plan] }
  - { en: [global, worldwide, international], fr: [mondial, international], loose: [foreign],
      with: [agreement, poverty, pollution, prices, prize] }
  - { en: [local, regional], fr: [local, régional], opposite: global }
  - { en: [financial, monetary], fr: [financier], loose: [economic], with: [aid, problem, information, rules] }
  - { en: [main, principal, primary], fr: [principal], loose: [first], with: [goal, problem, results, motorway] }
  - { en: [new, brand-new], fr: [nouveau], loose: [modern], with: [hardware, cars, homes, motorway] }
  - { en: [old, ageing], fr: [ancien], opposite: new }

quality:
  - { en: [important, significant, crucial], fr: [important, crucial], loose: [serious],
      with: [agreement, event, results, information, goal, prize] }
  - { en: [unimportant, insignificant, trivial], fr: [insignifiant, négligeable], opposite: important }
  - { en: [difficult, complex, complicated], fr: [difficile, complexe], loose: [long],
      with: [problem, process, processes, investigation] }
  - { en: [easy, simple, straightforward], fr: [facile, simple], opposite: difficult }
  - { en: [expensive, costly, pricey], fr: [coûteux, onéreux], loose: [luxurious], with: [hardware, cars, homes, plan] }
  - { en: [cheap, inexpensive, affordable], fr: [abordable], opposite: expensive }
  - { en: [fair, equitable, just], fr: [équitable, juste], loose: [reasonable], with: [price, prices, rules, proposal] }
  - { en: [unfair, unjust, inequitable], fr: [injuste, inéquitable], opposite: fair }
  - { en: [tasty, delicious], fr: [délicieux, savoureux], with: [avocado] }

verb:
  - { en: [reduce, cut, lower, bring down], fr: [réduire, diminuer], loose: [limit],
      with: [price, prices, unemployment, pollution, aid] }
  - { en: [increase, raise, push up], fr: [augmenter, accroître], opposite: reduce }
  - { en: [accept, approve, endorse, agree to], fr: [accepter, approuver], loose: [welcome],
      with: [proposal, plan, agreement, rules, prize] }
  - { en: [reject, refuse, turn down], fr: [rejeter, refuser], opposite: accept }
  - { en: [examine, review, look into], fr: [examiner, étudier], loose: [discuss],
      with: [proposal, problem, results, process, processes, information] }
  - { en: [fight, combat, tackle], fr: [combattre, lutter contre], loose: [prevent], with: [poverty, unemployment, pollution] }
  - { en: [abolish, eliminate, put an end to, do away with], fr: [abolir, supprimer, mettre fin à],
      with: [capital punishment, poverty, rules, processes] }
  - { en: [protect, safeguard, preserve], fr: [protéger, préserver], loose: [promote], with: [heritage, diversity] }
  - { en: [buy, purchase, acquire], fr: [acheter, acquérir], loose: [order],
      with: [hardware, cars, homes, electricity, avocado] }
  - { en: [sell, sell off], fr: [vendre], opposite: buy }
  - { en: [build, construct], fr: [construire, bâtir], loose: [design], with: [homes, motorway] }
  - { en: [provide, supply, deliver], fr: [fournir], loose: [offer], with: [aid, information, hardware, money] }
  - { en: [waste, squander], fr: [gaspiller], loose: [lose], with: [money, electricity] }
  - { en: [achieve, reach, attain], fr: [atteindre], with: [goal] }
  - { en: [begin, start, launch], fr: [commencer, lancer], loose: [prepare], with: [investigation, process, plan] }
  - { en: [finish, complete, wrap up], fr: [terminer, achever], opposite: begin }
  - { en: [organise, arrange, set up], fr: [organiser], loose: [host], with: [event] }
  - { en: [win, earn], fr: [gagner, remporter], loose: [receive], with: [prize] }

quantity:
  - { en: [huge amount of, large quantity of, great deal of, lot of, enormous amount of, vast quantity of],
      fr: [une énorme quantité de, une grande quantité de, beaucoup de, énormément de], loose: [fair amount of],
      with: [money, information, electricity, hardware, aid] }
  - { en: [small amount of, little bit of, tiny quantity of], fr: [un peu de, une faible quantité de], opposite: huge amount of }

attitude: # ... to do something
  - { en: [reluctant, unwilling, hesitant, loath, disinclined], fr: [réticent+ à, peu enclin+ à], loose: [slow] }
  - { en: [willing, ready, prepared], fr: [prêt+ à, disposé+ à], loose: [able], opposite: reluctant }
  - { en: [eager, keen, anxious], fr: [désireux+ de, impatient+ de], loose: [determined], opposite: reluctant }

verdict: # it is ... to do something
  - { en: [essential, vital, necessary], fr: [essentiel, indispensable, nécessaire], loose: [urgent] }
  - { en: [pointless, futile], fr: [inutile, vain], loose: [unwise], opposite: essential }

fate: # of a person
  - { en: [thrown into jail, imprisoned, jailed, put in prison, locked up, sent to prison],
      fr: [jeté+ en prison, emprisonné+, incarcéré+], loose: [arrested, detained] }
  - { en: [released, freed, set free], fr: [libéré+, remis+ en liberté], loose: [pardoned], opposite: thrown into jail }
  - { en: [questioned, interrogated], fr: [interrogé+], loose: [summoned] }

future:
  - { en: [quickly, rapidly, swiftly], fr: [rapidement], loose: [soon] }
  - { en: [immediately, at once, without delay, right away], fr: [immédiatement, sans délai] }
  - { en: [gradually, step by step, little by little], fr: [progressivement, peu à peu], loose: [slowly] }
  - { en: [before the elections, ahead of the elections], fr: [avant les élections] }

past:
  - { en: [recently, not long ago], fr: [récemment], loose: [yesterday] }
  - { en: [after the elections, following the elections], fr: [après les élections] }
  - { en: [without explanation, for no reason], fr: [sans explication, sans raison] }

opener:
  - { en: [however, nevertheless, even so], fr: [cependant, toutefois, néanmoins], loose: [meanwhile] }
  - { en: [moreover, furthermore, in addition], fr: [en outre, de plus] }
  - { en: [of course, obviously, naturally], fr: [bien sûr, évidemment], loose: [indeed] }
  - { en: [in my opinion, in my view, to my mind], fr: [à mon avis, selon moi], loose: [frankly] }
