"""Function words as the tokeniser spells them: articles, pronouns, prepositions, auxiliaries and such."""

from functools import cache

from parapivot.core.languages import base_language

_WORDS = {
    "en": """
        a an the this that these those some any each every all both such no not n't
        i me my you your he him his she her it its we us our they them their there
        who whom whose which what when where why how
        of to in on at by for with from into onto as about than up out off over
        and or but nor if so then because whether also too
        am is are was were be been being has have had having do does did
        will would shall should can cannot could may might must ca wo 's 're 've 'll 'd 'm
    """,
    "fr": """
        le la les l' un une des du de d' au aux ce cet cette ces c' ceci cela ça celui celle ceux celles
        tout toute tous toutes chaque ne n' pas non
        je j' tu il elle on nous vous ils elles me m' te t' se s' lui y en moi toi eux
        mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs
        qui que qu' quoi dont où quel quelle quels quelles quand
        à dans par pour sur sous avec sans chez vers entre et ou mais donc ni car si comme aussi
        suis es est sommes êtes sont être été était étaient sera seront serait soit
        ai as a avons avez ont avoir avait aura -ce -il -elle -on -nous -vous -ils -t-il -t-elle -ci -là
    """,
    "de": """
        der die das des dem den ein eine einer eines einem einen dies diese dieser dieses diesem diesen
        alle jede jeder jedes kein keine keiner keinen keinem nicht
        ich du er sie es wir ihr man sich mich mir dich dir ihn ihm uns euch ihnen
        mein meine sein seine seiner seinen ihre ihrer ihren ihrem unser unsere
        wer was wo wie wann welche welcher welches
        in im ins an am auf aus bei beim mit nach von vom vor zu zum zur für über unter um durch ohne bis
        und oder aber dass daß ob wenn weil als da so auch
        bin bist ist sind war waren sei habe hast hat haben hatte wird werden wurde wurden worden würde
        kann können konnte muss müssen soll sollen sollte
    """,
    "es": """
        el la los las lo un una unos unas del al este esta estos estas esto ese esa esos esas eso
        todo toda todos todas cada no
        yo tú él ella usted nosotros ellos ellas me te se nos le les mi mis tu tus su sus nuestro nuestra
        que qué quien cual cuál cuando donde como cómo
        a de en con por para sin sobre entre desde hasta y e o u ni pero si porque también
        soy es somos son ser sido era fue sea será está están estar he ha hemos han hay haber había
    """,
    "it": """
        il lo la i gli le l' un uno una un' questo questa questi queste quest' quello quella ciò
        tutto tutti tutte ogni non
        io tu lui lei noi voi loro mi ti si ci vi ne c' mio mia suo sua suoi sue nostro nostra
        che chi cui quale quali quando dove come
        di d' a ad da in con su per tra fra senza del dello della dei degli delle dell'
        al allo alla ai agli alle all' dal dalla dai dalle dall' nel nello nella nei negli nelle nell'
        sul sulla sui sulle sull' e ed o ma se né perché anche
        sono è siamo essere era sia sarà ho ha abbiamo hanno avere
    """,
    "pt": """
        o a os as um uma uns umas este esta estes estas isto esse essa isso todo toda todos todas cada não
        eu tu ele ela você nós eles elas me te se lhe meu minha seu sua seus suas nosso nossa
        que quem qual quando onde como
        de em com por para sem sobre entre até do da dos das no na nos nas ao aos à às
        pelo pela pelos pelas num numa deste desta neste nesta e ou mas nem porque também
        sou é somos são ser sido era foi seja será está estão estar tem têm ter há
    """,
    "nl": """
        de het een dit dat deze die alle elk elke geen niet
        ik je jij u hij zij ze we wij jullie men zich me mij hem haar ons hen hun mijn uw onze er
        wie wat waar hoe welke wanneer
        van in op aan met voor door uit bij naar om over te tot onder zonder
        en of maar als dan omdat want dus ook
        ben bent is zijn was waren heb hebt heeft hebben had wordt worden werd zal zullen zou
        kan kunnen moet moeten
    """,
}

#: The languages that have a list.
LANGUAGES = tuple(_WORDS)


@cache
def stop_words(language: str) -> frozenset[str]:
    """The function words of a language, in lower case. Empty where we have no list."""
    return frozenset(_WORDS.get(base_language(language), "").split())
