"""Names in scripts that need shaping, and in scripts that no font of the product has."""

SOUTH_ASIAN_NAMES = {
    "Devanagari": "प्रिया कुलकर्णी",
    "Bengali": "সৌমিত্র চট্টোপাধ্যায়",
    "Gurmukhi": "ਹਰਪ੍ਰੀਤ ਸਿੰਘ",
    "Gujarati": "કિર્તિ ત્રિવેદી",
    "Oriya": "ଲକ୍ଷ୍ମୀ ମିଶ୍ର",
    "Tamil": "கோகிலா ஸ்ரீனிவாசன்",
    "Telugu": "లక్ష్మీ కృష్ణమూర్తి",
    "Kannada": "ಲಕ್ಷ್ಮಿ ಶಾಸ್ತ್ರಿ",
    "Malayalam": "ഉണ്ണികൃഷ്ണന്‍നമ്പൂതിരി",  # with a joiner, as older keyboards type it
    "Sinhala": "ශ්‍රියානි චන්ද්‍රසේන",  # with joiners
}
AMHARIC, GEORGIAN = "ሰላም ተስፋዬ", "გიორგი"
