"""The built-in, model-written list: symptom -> the ways that people write it."""

SYMPTOMS = {
    "fever": ["fever", "fevers", "feverish", "high temperature", "high temp"],
    "cough": ["cough", "coughs", "coughing", "coughed"],
    "breathlessness": [
        "shortness of breath",
        "short of breath",
        "breathless",
        "breathlessness",
        "difficulty breathing",
        "trouble breathing",
        "breathing difficulties",
    ],
    "loss of smell or taste": [
        "anosmia",
        "loss of smell",
        "loss of taste",
        "lost my sense of smell",
        "lost my sense of taste",
        "no sense of smell",
        "no sense of taste",
    ],
    "sore throat": ["sore throat", "sore throats", "scratchy throat"],
    "headache": ["headache", "headaches", "migraine"],
    "fatigue": ["fatigue", "fatigued", "exhaustion", "tiredness"],
    "aches": ["aches", "aching", "muscle pain", "body pain"],
    "chills": ["chills", "shivers", "shivering"],
    "runny nose": ["runny nose", "blocked nose", "stuffy nose", "sniffles"],
    "sneezing": ["sneeze", "sneezes", "sneezing", "sneezed"],
    "chest pain": ["chest pain", "chest pains", "tight chest", "chest tightness"],
    "nausea": ["nausea", "nauseous", "vomiting"],
    "diarrhoea": ["diarrhoea", "diarrhea"],
}

FIGURES_OF_SPEECH = ["cabin fever", "fever pitch", "fever dream", "hay fever", "cough up"]
