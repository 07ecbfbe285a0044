"""MAIt: the records of a listing page, found with no examples."""
