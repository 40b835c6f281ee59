words:
  thing:
    - {sg: chair, pl: chairs}
    - {sg: lamp, pl: lamps}
    - {sg: bicycle, pl: bicycles}
    - {sg: camera, pl: cameras}
    - {sg: jacket, pl: jackets}
    - {sg: basket, pl: baskets}
    - {sg: ladder, pl: ladders}
    - {sg: suitcase, pl: suitcases}
    - {sg: mirror, pl: mirrors}
    - {sg: blanket, pl: blankets}
  # What is said of a thing.
  state:
    - {sg: is heavy, pl: are heavy}
    - {sg: is cheap, pl: are cheap}
    - {sg: is dirty, pl: are dirty}
    - {sg: seems sturdy, pl: seem sturdy}
    - {sg: belongs here, pl: belong here}
    - {sg: has disappeared, pl: have disappeared}
