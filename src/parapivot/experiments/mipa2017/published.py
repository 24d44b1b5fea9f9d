"""What MIPA's slides show in print. It stands beside ours and enters no computation."""

#: A word's top 10, by method, with spaces between.
LISTS = {
    "cultural": {
        "bip": "diverse harvests firstly understand flowering trying structure january culture culturally",
        "ppdb": "culturally culture 151 charter monuments art casal kahn 13 caning",
        "pmi": (
            "culturally-based culturaldevelopment cultural-social economic-cultural culture- cultural-educational "
            "kulturkampf cultural-political multiculture culturally"
        ),
        "cos": (
            "historical culture educational linguistic multicultural cross-cultural diversity technological "
            "intellectual preservation"
        ),
        "mipa": (
            "socio-cultural culture multicultural intercultural educational intellectual culturally sociocultural "
            "heritage architectural"
        ),
    }
}
